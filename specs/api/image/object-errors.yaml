description: >-
  A command on images refuses a missing image, a buffer in its place, and an image of another context than the queue's.
requires: opencl >= 1.2
matrix:
  WRONG, ERROR: [[NULL, CL_INVALID_MEM_OBJECT], [data, CL_INVALID_MEM_OBJECT], [foreign, CL_INVALID_CONTEXT]]
let:
  region: "[1, 1, 1]"
images:
  picture: uchar4[4][4] = 1 with CL_RGBA, CL_UNSIGNED_INT8
buffers:
  data: uchar4[16] = 2
  spare: uchar4[16] = 3
host:
  room: uchar4[16] = 4
setup:
  - when: ERROR == CL_INVALID_CONTEXT
    steps:
      - let: {elsewhere: new_context(device)}
      - call: >-
          foreign = clCreateImage(elsewhere, 0, cl_image_format(CL_RGBA, CL_UNSIGNED_INT8),
          cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 4, 4))
error: ERROR

cases:
  - name: read
    rule: clEnqueueReadImage
    call: clEnqueueReadImage(queue, WRONG, region = region, ptr = room)
  - name: write
    rule: clEnqueueWriteImage
    call: clEnqueueWriteImage(queue, WRONG, region = region, ptr = room)
  - name: copy from
    rule: clEnqueueCopyImage
    call: clEnqueueCopyImage(queue, WRONG, picture, region = region)
    # A buffer also lacks the other image's format.
    error: &either '[ERROR, if("${WRONG}" == "data", CL_IMAGE_FORMAT_MISMATCH, ERROR)]'
  - name: copy to
    rule: clEnqueueCopyImage
    call: clEnqueueCopyImage(queue, picture, WRONG, region = region)
    error: *either
  - name: copy to a buffer
    rule: clEnqueueCopyImageToBuffer
    call: clEnqueueCopyImageToBuffer(queue, WRONG, spare, region = region)
  - name: copy from a buffer
    rule: clEnqueueCopyBufferToImage
    call: clEnqueueCopyBufferToImage(queue, spare, WRONG, region = region)
  - name: fill
    rule: clEnqueueFillImage
    call: clEnqueueFillImage(queue, WRONG, uint4(5), region = region)
  - name: map
    rule: clEnqueueMapImage
    call: clEnqueueMapImage(queue, WRONG, region = region)
