library: true
description: The depth formats, in the two types of image that can have them.
matrix:
  TYPE, T, C, SUFFIX, LANES:
    unorm16: [CL_UNORM_INT16, ushort, float, f, 1]
    float: [CL_FLOAT, float, float, f, 1]
requires: has("cl_khr_depth_images")
where: KIND == CL_MEM_OBJECT_IMAGE2D || KIND == CL_MEM_OBJECT_IMAGE2D_ARRAY
let:
  ORDER: CL_DEPTH
  IS_DEPTH: 1
  PIXELS: T[195] = if(IS_REAL, random(0.01, 1.0), random())
