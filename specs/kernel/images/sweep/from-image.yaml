description: A kernel reads an image that was made from another by its own channel order, and sees the other's pixels.
import: [lib/pixels.yaml, lib/reading.yaml]
rule: [compatibile-image-channel-orders-table, clCreateImage]
matrix:
  MODES, NTH_MODE: {all: [EVERY_MODE, 6]}
  PARENT, ORDER, TYPE, T, LANES:
    srgba-of-rgba: [CL_RGBA, CL_sRGBA, CL_UNORM_INT8, uchar, 4]
    rgba-of-srgba: [CL_sRGBA, CL_RGBA, CL_UNORM_INT8, uchar, 4]
    sbgra-of-bgra: [CL_BGRA, CL_sBGRA, CL_UNORM_INT8, uchar, 4]
    bgra-of-sbgra: [CL_sBGRA, CL_BGRA, CL_UNORM_INT8, uchar, 4]
    depth-of-r: [CL_R, CL_DEPTH, CL_UNORM_INT16, ushort, 1]
  SHAPE, KIND, HEIGHT, DEPTH, AXES, LAYER, C, SUFFIX: {2d: [2d, CL_MEM_OBJECT_IMAGE2D, 5, 1, xy, -1, float, f]}
requires:
  - opencl >= 2.0
  - has("cl_khr_image2d_from_buffer")
  - ORDER != CL_DEPTH || has("cl_khr_depth_images")
let:
  IS_DEPTH: if(ORDER == CL_DEPTH, 1, 0)
  SLACK: if(ORDER == CL_sRGBA || ORDER == CL_sBGRA, 0.0045, 0)
images:
  parent: PIXEL[5][13] = PIXELS[13 * i + j] with CL_MEM_READ_ONLY, PARENT, TYPE
  twin: PIXEL[5][13] = PIXELS[13 * i + j] with CL_MEM_READ_ONLY, ORDER, TYPE
steps:
  - call: made = clCreateImage(context, 0, cl_image_format(ORDER, TYPE), cl_image_desc(KIND, 13, 5, buffer = parent))
  - do: read_all(made, twin)
