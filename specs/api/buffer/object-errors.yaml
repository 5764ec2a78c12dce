description: >-
  A command on buffers refuses a missing buffer, an image in its place, and a buffer of another context than the
  queue's.
requires: [opencl >= 1.2, device.image_support]
matrix:
  WRONG, ERROR: [[NULL, CL_INVALID_MEM_OBJECT], [picture, CL_INVALID_MEM_OBJECT], [foreign, CL_INVALID_CONTEXT]]
buffers:
  data: uchar[64] = i
images:
  picture: uchar4[4][16] = 1 with CL_RGBA, CL_UNSIGNED_INT8
host:
  room: uchar[16] = 0
setup:
  - when: ERROR == CL_INVALID_CONTEXT
    steps:
      - let: {elsewhere: new_context(device)}
      - call: foreign = clCreateBuffer(elsewhere, size = 64)
error: ERROR

cases:
  - name: read
    rule: clEnqueueReadBuffer
    call: clEnqueueReadBuffer(queue, WRONG, ptr = room)
  - name: write
    rule: clEnqueueWriteBuffer
    call: clEnqueueWriteBuffer(queue, WRONG, ptr = room)
  - name: copy from
    rule: clEnqueueCopyBuffer
    call: clEnqueueCopyBuffer(queue, WRONG, data, size = 16)
  - name: copy to
    rule: clEnqueueCopyBuffer
    call: clEnqueueCopyBuffer(queue, data, WRONG, size = 16)
  - name: read a rectangle
    rule: clEnqueueReadBufferRect
    call: clEnqueueReadBufferRect(queue, WRONG, region = [4, 2, 1], ptr = room)
  - name: write a rectangle
    rule: clEnqueueWriteBufferRect
    call: clEnqueueWriteBufferRect(queue, WRONG, region = [4, 2, 1], ptr = room)
  - name: copy a rectangle from
    rule: clEnqueueCopyBufferRect
    call: clEnqueueCopyBufferRect(queue, WRONG, data, region = [4, 2, 1])
  - name: copy a rectangle to
    rule: clEnqueueCopyBufferRect
    call: clEnqueueCopyBufferRect(queue, data, WRONG, region = [4, 2, 1])
  - name: fill
    rule: clEnqueueFillBuffer
    call: clEnqueueFillBuffer(queue, WRONG, int(7), size = 16)
  - name: map
    rule: clEnqueueMapBuffer
    call: clEnqueueMapBuffer(queue, WRONG, size = 16)
  - name: copy from an image
    rule: clEnqueueCopyImageToBuffer
    images: &second
      second: uchar4[2][2] = 2 with CL_RGBA, CL_UNSIGNED_INT8
    call: clEnqueueCopyImageToBuffer(queue, second, WRONG)
  - name: copy to an image
    rule: clEnqueueCopyBufferToImage
    images: *second
    call: clEnqueueCopyBufferToImage(queue, WRONG, second)
