description: >-
  Reading and writing an image need host memory, a region inside the image along each axis of its type, and pitches that
  the type has.
rule: ${TRANSFER}
requires: opencl >= 1.2
matrix:
  TRANSFER: [clEnqueueReadImage, clEnqueueWriteImage]
images:
  picture: uchar4[3][5] = 1 with CL_RGBA, CL_UNSIGNED_INT8
host:
  room: uchar4[256] = 4
error: CL_INVALID_VALUE

cases:
  - name: no host memory
    call: ${TRANSFER}(queue, picture, ptr = NULL)

  - name: a slice pitch for a plane
    call: ${TRANSFER}(queue, picture, CL_TRUE, [0, 0, 0], [5, 3, 1], 0, 4 * 5 * 3, room)
    # OpenCL 3.0 names the error.
    error: [CL_INVALID_VALUE, 'if(opencl < 3.0, CL_SUCCESS, CL_INVALID_VALUE)']

  - name: one step past the last axis
    matrix:
      TYPE, SHAPE, ORIGIN:
        1D x: [CL_MEM_OBJECT_IMAGE1D, "[5]", [5, 0, 0]]
        1D y: [CL_MEM_OBJECT_IMAGE1D, "[5]", [0, 1, 0]]
        1D buffer x: [CL_MEM_OBJECT_IMAGE1D_BUFFER, "[5]", [5, 0, 0]]
        1D array y: [CL_MEM_OBJECT_IMAGE1D_ARRAY, "[3][5]", [0, 3, 0]]
        1D array z: [CL_MEM_OBJECT_IMAGE1D_ARRAY, "[3][5]", [0, 0, 1]]
        2D array z: [CL_MEM_OBJECT_IMAGE2D_ARRAY, "[2][3][5]", [0, 0, 2]]
        3D z: [CL_MEM_OBJECT_IMAGE3D, "[2][3][5]", [0, 0, 2]]
    images:
      picture: uchar4${SHAPE} = 1 with CL_RGBA, CL_UNSIGNED_INT8, TYPE
    call: ${TRANSFER}(queue, picture, CL_TRUE, ORIGIN, [1, 1, 1], ptr = room)
