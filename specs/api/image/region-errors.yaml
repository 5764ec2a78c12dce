description: >-
  A command on a 2D image is refused if its origin or region is missing, empty, out of bounds or uses a third dimension.
requires:
  - opencl >= 1.2
  # Earlier versions name no error for a missing origin or region.
  - opencl >= 3.0 || "${ORIGIN}" != "NULL" && "${REGION}" != "NULL"
matrix:
  ORIGIN, REGION:
    - [NULL, [2, 2, 1]]
    - [[0, 0, 0], NULL]
    - [[0, 0, 0], [0, 2, 1]]
    - [[0, 0, 0], [2, 2, 0]]
    - [[4, 0, 0], [2, 2, 1]]
    - [[0, 2, 0], [2, 2, 1]]
    - [[0, 0, 1], [2, 2, 1]]
    - [[0, 0, 0], [2, 1, 2]]
images:
  picture: uchar4[3][5] = 1 with CL_RGBA, CL_UNSIGNED_INT8
  volume: uchar4[8][8][8] = 2 with CL_RGBA, CL_UNSIGNED_INT8
buffers:
  data: uchar4[64] = 3
host:
  room: uchar4[64] = 4
error: CL_INVALID_VALUE

cases:
  - name: read
    rule: clEnqueueReadImage
    call: clEnqueueReadImage(queue, picture, CL_TRUE, ORIGIN, REGION, ptr = room)
  - name: write
    rule: clEnqueueWriteImage
    call: clEnqueueWriteImage(queue, picture, CL_TRUE, ORIGIN, REGION, ptr = room)
  - name: copy from
    rule: clEnqueueCopyImage
    call: clEnqueueCopyImage(queue, picture, volume, src_origin = ORIGIN, region = REGION)
  - name: copy to
    rule: clEnqueueCopyImage
    call: clEnqueueCopyImage(queue, volume, picture, dst_origin = ORIGIN, region = REGION)
  - name: copy to a buffer
    rule: clEnqueueCopyImageToBuffer
    call: clEnqueueCopyImageToBuffer(queue, picture, data, ORIGIN, REGION)
  - name: copy from a buffer
    rule: clEnqueueCopyBufferToImage
    call: clEnqueueCopyBufferToImage(queue, data, picture, 0, ORIGIN, REGION)
  - name: fill
    rule: clEnqueueFillImage
    call: clEnqueueFillImage(queue, picture, uint4(5), ORIGIN, REGION)
  - name: map
    rule: clEnqueueMapImage
    call: clEnqueueMapImage(queue, picture, origin = ORIGIN, region = REGION)
