description: >-
  A command whose range does not lie inside its buffer is refused, even if the end of the range wraps around, and
  changes nothing.
matrix:
  START, SIZE: [[0, 68], [64, 4], [36, 32], [size_t.max - 3, 8]]
buffers:
  data: uchar[64] = i
  large: uchar[256] = 255 - i
host:
  room: uchar[256] = 0
error: CL_INVALID_VALUE
expect: {data: data, large: large, room: room}

cases:
  - name: read
    rule: clEnqueueReadBuffer
    call: clEnqueueReadBuffer(queue, data, offset = START, size = SIZE, ptr = room)
  - name: write
    rule: clEnqueueWriteBuffer
    call: clEnqueueWriteBuffer(queue, data, offset = START, size = SIZE, ptr = room)
  - name: copy from
    rule: clEnqueueCopyBuffer
    call: clEnqueueCopyBuffer(queue, data, large, src_offset = START, size = SIZE)
  - name: copy to
    rule: clEnqueueCopyBuffer
    call: clEnqueueCopyBuffer(queue, large, data, dst_offset = START, size = SIZE)
  - name: fill
    rule: clEnqueueFillBuffer
    requires: opencl >= 1.2
    call: clEnqueueFillBuffer(queue, data, int(7), offset = START, size = SIZE)
  - name: map
    rule: clEnqueueMapBuffer
    call: clEnqueueMapBuffer(queue, data, offset = START, size = SIZE)
