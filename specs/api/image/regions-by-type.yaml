description: Every command checks its region along each axis of the image's type, and not only against the image's size.
requires: opencl >= 1.2
rule: ${CALL}
matrix:
  CALL, ARGUMENTS:
    read: [clEnqueueReadImage, "picture, CL_TRUE, ORIGIN, REGION, ptr = room"]
    write: [clEnqueueWriteImage, "picture, CL_TRUE, ORIGIN, REGION, ptr = room"]
    fill: [clEnqueueFillImage, "picture, uint4(5), ORIGIN, REGION"]
    map: [clEnqueueMapImage, "picture, origin = ORIGIN, region = REGION"]
    copy-from: [clEnqueueCopyImage, "picture, other, ORIGIN, [0, 0, 0], REGION"]
    copy-to: [clEnqueueCopyImage, "other, picture, [0, 0, 0], ORIGIN, REGION"]
    to-buffer: [clEnqueueCopyImageToBuffer, "picture, data, ORIGIN, REGION"]
    from-buffer: [clEnqueueCopyBufferToImage, "data, picture, 0, ORIGIN, REGION"]
  TYPE, SHAPE, ORIGIN, REGION:
    1D-x: [CL_MEM_OBJECT_IMAGE1D, "[5]", [4, 0, 0], [2, 1, 1]]
    1D-y: [CL_MEM_OBJECT_IMAGE1D, "[5]", [0, 1, 0], [1, 1, 1]]
    1D-array-x: [CL_MEM_OBJECT_IMAGE1D_ARRAY, "[3][5]", [4, 0, 0], [2, 1, 1]]
    1D-array-layer: [CL_MEM_OBJECT_IMAGE1D_ARRAY, "[3][5]", [0, 2, 0], [1, 2, 1]]
    1D-array-z: [CL_MEM_OBJECT_IMAGE1D_ARRAY, "[3][5]", [0, 0, 1], [1, 1, 1]]
    2D-array-y: [CL_MEM_OBJECT_IMAGE2D_ARRAY, "[3][3][5]", [0, 2, 0], [1, 2, 1]]
    2D-array-layer: [CL_MEM_OBJECT_IMAGE2D_ARRAY, "[3][3][5]", [0, 0, 2], [1, 1, 2]]
    3D-x: [CL_MEM_OBJECT_IMAGE3D, "[3][3][5]", [4, 0, 0], [2, 1, 1]]
    3D-y: [CL_MEM_OBJECT_IMAGE3D, "[3][3][5]", [0, 2, 0], [1, 2, 1]]
    3D-z: [CL_MEM_OBJECT_IMAGE3D, "[3][3][5]", [0, 0, 2], [1, 1, 2]]
images:
  picture: uchar4${SHAPE} = 1 with CL_RGBA, CL_UNSIGNED_INT8, TYPE
  other: uchar4${SHAPE} = 2 with CL_RGBA, CL_UNSIGNED_INT8, TYPE
buffers:
  data: uchar4[64] = 3
host:
  room: uchar4[64] = 4
call: ${CALL}(queue, ${ARGUMENTS})
error: CL_INVALID_VALUE
