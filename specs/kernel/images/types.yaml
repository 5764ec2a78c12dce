description: >-
  Every type of image is read and written pixel for pixel, with integer or real coordinates, and with or without a
  sampler.
rule: [c:built-in-image-read-functions, c:built-in-image-sampler-less-read-functions]
matrix:
  T, TYPE: [[float, CL_FLOAT], [int, CL_SIGNED_INT32], [uint, CL_UNSIGNED_INT32]]
requires: [device.image_support, opencl >= 1.2]
source: |
  constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  #define PLACE \
    int4 at = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0); \
    float4 near = convert_float4(at) + 0.25f; \
    size_t slot = (at.z * get_global_size(1) + at.y) * get_global_size(0) + at.x;
  #define READ(shape, axes, T, suffix) \
    kernel void read_##shape##_##T(read_only image##shape##_t picture, global T##4 *plain, global T##4 *by_int, \
                                   global T##4 *by_real) { \
      PLACE \
      plain[slot] = read_image##suffix(picture, at.axes); \
      by_int[slot] = read_image##suffix(picture, nearest, at.axes); \
      by_real[slot] = read_image##suffix(picture, nearest, near.axes); \
    }
  #define WRITE(shape, axes, T, suffix) \
    kernel void write_##shape##_##T(write_only image##shape##_t picture, global const T##4 *x) { \
      PLACE \
      write_image##suffix(picture, at.axes, x[slot]); \
    }
  #define EACH(KERNEL, shape, axes) \
    KERNEL(shape, axes, float, f) KERNEL(shape, axes, int, i) KERNEL(shape, axes, uint, ui)
  EACH(READ, 1d, x) EACH(READ, 2d, xy) EACH(READ, 1d_array, xy) EACH(READ, 2d_array, xyzw)
  #if ${if(device.image3d_max_depth > 0, 1, 0)}
  EACH(READ, 3d, xyzw)
  #endif
  EACH(WRITE, 1d, x) EACH(WRITE, 2d, xy) EACH(WRITE, 1d_array, xy)
  #if ${if(writes_2d_arrays, 1, 0)}
  EACH(WRITE, 2d_array, xyzw)
  #endif
  #ifdef cl_khr_3d_image_writes
  #pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
  EACH(WRITE, 3d, xyzw)
  #endif
let:
  writes_2d_arrays: opencl >= 2.0 || device.profile == "FULL_PROFILE" || has("cles_khr_2d_image_array_writes")
cases:
  - name: read
    matrix: &shapes
      SHAPE, KIND, DIMENSIONS, SIZE:
        1d: [1d, IMAGE1D, "[7]", 7]
        2d: [2d, IMAGE2D, "[5][7]", "[7, 5]"]
        3d: [3d, IMAGE3D, "[3][5][7]", "[7, 5, 3]"]
        1d-array: [1d_array, IMAGE1D_ARRAY, "[5][7]", "[7, 5]"]
        2d-array: [2d_array, IMAGE2D_ARRAY, "[3][5][7]", "[7, 5, 3]"]
    requires: '"${SHAPE}" != "3d" || device.image3d_max_depth > 0'
    images:
      picture: vec(T, 4)${DIMENSIONS} = random(1, 2000000000) with CL_RGBA, TYPE, CL_MEM_OBJECT_${KIND}
    buffers:
      plain: vec(T, 4)${DIMENSIONS}
      by_int: vec(T, 4)${DIMENSIONS}
      by_real: vec(T, 4)${DIMENSIONS}
    run: read_${SHAPE}_${T}(picture, plain, by_int, by_real)
    global: SIZE
    expect: {plain: picture, by_int: picture, by_real: picture}
  - name: write
    rule: c:built-in-image-write-functions
    matrix: *shapes
    requires:
      - '"${SHAPE}" != "3d" || has("cl_khr_3d_image_writes")'
      - '"${SHAPE}" != "2d_array" || writes_2d_arrays'
    images:
      picture: vec(T, 4)${DIMENSIONS} with CL_RGBA, TYPE, CL_MEM_OBJECT_${KIND}
    buffers:
      x: vec(T, 4)${DIMENSIONS} = random(1, 2000000000)
    run: write_${SHAPE}_${T}(picture, x)
    global: SIZE
    expect: {picture: x}
