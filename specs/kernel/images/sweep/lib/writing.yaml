library: true
description: Kernels that write a colour to each pixel but every fourth, which must keep what it had.
requires:
  - KIND != CL_MEM_OBJECT_IMAGE3D || has("cl_khr_3d_image_writes")
  - KIND != CL_MEM_OBJECT_IMAGE2D_ARRAY || opencl >= 2.0 || not IS_EMBEDDED || has("cles_khr_2d_image_array_writes")
source: |
  #ifdef cl_khr_3d_image_writes
  #pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
  #endif
  #if ${IS_DEPTH} && defined(cl_khr_depth_images)
  #pragma OPENCL EXTENSION cl_khr_depth_images : enable
  #endif
  #define WRITE(C, write, lanes) \
    kernel void write_##C(write_only image${SHAPE}${if(IS_DEPTH == 1, "_depth", "")}_t picture, \
                          global const C##4 *colours) { \
      int nth = get_global_id(0); \
      int4 at = (int4)(nth % 13, nth / 13 % 5, nth / 65, 0); \
      if (nth % 4 != 1) write(picture, at.${AXES}, colours[nth].lanes); \
    }
  #if ${IS_DEPTH}
  WRITE(float, write_imagef, x)
  #else
  WRITE(float, write_imagef, xyzw)
  WRITE(int, write_imagei, xyzw)
  WRITE(uint, write_imageui, xyzw)
  #endif
let:
  IS_DEPTH: 0
  COUNT: 13 * HEIGHT * DEPTH
functions:
  is_kept(nth): nth % 4 == 1
