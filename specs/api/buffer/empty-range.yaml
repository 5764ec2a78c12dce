description: A command on no bytes changes nothing, whether it is accepted or, as some versions ask, refused.
requires: opencl >= 1.2
buffers:
  data: uchar[64] = i
  copy: uchar[64] = 255 - i
host:
  room: uchar[64] = 99
matrix:
  CALL:
    - clEnqueueReadBuffer(queue, data, offset = 8, size = 0, ptr = room)
    - clEnqueueWriteBuffer(queue, data, offset = 8, size = 0, ptr = room)
    - clEnqueueCopyBuffer(queue, data, copy, 8, 16, size = 0)
    - clEnqueueFillBuffer(queue, data, int(7), offset = 8, size = 0)
call: ${CALL}
error: [CL_SUCCESS, CL_INVALID_VALUE]
expect: {data: data, copy: copy, room: room}
