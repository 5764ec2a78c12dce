library: true
description: Every type of image, at 13 by 5 by 3 pixels as far as it has those axes.
import: pixels.yaml
matrix:
  # NTH is the number of a pixel, and LAYER is the coordinate that picks a layer.
  SHAPE, KIND, DIMENSIONS, NTH, HEIGHT, DEPTH, AXES, LAYER, NTH_SHAPE:
    1d: [1d, CL_MEM_OBJECT_IMAGE1D, "[13]", i, 1, 1, x, -1, 0]
    2d: [2d, CL_MEM_OBJECT_IMAGE2D, "[5][13]", 13 * i + j, 5, 1, xy, -1, 1]
    3d: [3d, CL_MEM_OBJECT_IMAGE3D, "[3][5][13]", 65 * i + 13 * j + k, 5, 3, xyzw, -1, 2]
    1d-array: [1d_array, CL_MEM_OBJECT_IMAGE1D_ARRAY, "[5][13]", 13 * i + j, 5, 1, xy, 1, 3]
    2d-array: [2d_array, CL_MEM_OBJECT_IMAGE2D_ARRAY, "[3][5][13]", 65 * i + 13 * j + k, 5, 3, xyzw, 2, 4]
    buffer: [1d_buffer, CL_MEM_OBJECT_IMAGE1D_BUFFER, "[13]", i, 1, 1, x, -1, 5]
requires: KIND != CL_MEM_OBJECT_IMAGE3D || device.image3d_max_depth > 0
