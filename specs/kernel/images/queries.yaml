description: A kernel can ask every type of image for its size and format, whether it reads or writes it.
rule: c:built-in-image-query-functions
requires: [device.image_support, opencl >= 1.2]
source: |
  #define SIZE_1d (int8)(get_image_width(picture), 0, 0, 0, (int4)(0))
  #define SIZE_1d_array (int8)(get_image_width(picture), 0, 0, get_image_array_size(picture), (int4)(0))
  #define SIZE_2d (int8)(get_image_width(picture), get_image_height(picture), 0, 0, get_image_dim(picture), 0, 0)
  #define SIZE_2d_array \
    (int8)(get_image_width(picture), get_image_height(picture), 0, get_image_array_size(picture), \
           get_image_dim(picture), 0, 0)
  #define SIZE_3d \
    (int8)(get_image_width(picture), get_image_height(picture), get_image_depth(picture), 0, get_image_dim(picture))
  #define IS(constant_name, query) (query(picture) == constant_name)
  #define ASK(ACCESS, shape) \
    kernel void ask_##shape##_##ACCESS(ACCESS image##shape##_t picture, global int8 *size, global int2 *format) { \
      *size = SIZE_##shape; \
      *format = (int2)(IS(CLK_RGBA, get_image_channel_order), IS(CLK_UNORM_INT16, get_image_channel_data_type)); \
    }
  #define BOTH(shape) ASK(read_only, shape) ASK(write_only, shape)
  BOTH(1d) BOTH(1d_array) BOTH(2d) ASK(read_only, 2d_array)
  #if ${if(writes_2d_arrays, 1, 0)}
  ASK(write_only, 2d_array)
  #endif
  #if ${if(device.image3d_max_depth > 0, 1, 0)}
  ASK(read_only, 3d)
  #endif

  constant int orders[] = {CLK_R, CLK_A, CLK_RG, CLK_RA, CLK_RGBA, CLK_BGRA, CLK_ARGB, CLK_INTENSITY, CLK_LUMINANCE};
  constant int types[] = {CLK_UNORM_INT8, CLK_UNORM_INT16, CLK_SNORM_INT8, CLK_SNORM_INT16, CLK_HALF_FLOAT, CLK_FLOAT,
                          CLK_SIGNED_INT8, CLK_SIGNED_INT16, CLK_SIGNED_INT32,
                          CLK_UNSIGNED_INT8, CLK_UNSIGNED_INT16, CLK_UNSIGNED_INT32};
  kernel void ask_format(read_only image2d_t picture, global int *is_order, global int *is_type) {
    for (int at = 0; at < 9; at++) is_order[at] = IS(orders[at], get_image_channel_order);
    for (int at = 0; at < 12; at++) is_type[at] = IS(types[at], get_image_channel_data_type);
  }
let:
  writes_2d_arrays: opencl >= 2.0 || device.profile == "FULL_PROFILE" || has("cles_khr_2d_image_array_writes")
cases:
  - &size
    name: 1d
    matrix: {ACCESS: [read_only, write_only]}
    images: {picture: "ushort4[7] with CL_RGBA, CL_UNORM_INT16"}
    buffers: {size: "int8[1]", format: "int2[1]"}
    run: ask_1d_${ACCESS}(picture, size, format)
    expect: {size: [7, 0, 0, 0, 0, 0, 0, 0], format: 1}
  - <<: *size
    name: 1d-array
    images: {picture: "ushort4[3][7] with CL_RGBA, CL_UNORM_INT16, CL_MEM_OBJECT_IMAGE1D_ARRAY"}
    run: ask_1d_array_${ACCESS}(picture, size, format)
    expect: {size: [7, 0, 0, 3, 0, 0, 0, 0], format: 1}
  - <<: *size
    name: 2d
    images: {picture: "ushort4[5][7] with CL_RGBA, CL_UNORM_INT16"}
    run: ask_2d_${ACCESS}(picture, size, format)
    expect: {size: [7, 5, 0, 0, 7, 5, 0, 0], format: 1}
  - <<: *size
    name: 2d-array
    requires: '"${ACCESS}" == "read_only" || writes_2d_arrays'
    images: {picture: "ushort4[3][5][7] with CL_RGBA, CL_UNORM_INT16, CL_MEM_OBJECT_IMAGE2D_ARRAY"}
    run: ask_2d_array_${ACCESS}(picture, size, format)
    expect: {size: [7, 5, 0, 3, 7, 5, 0, 0], format: 1}
  - <<: *size
    name: 3d
    requires: device.image3d_max_depth > 0
    matrix: {ACCESS: [read_only]}
    images: {picture: "ushort4[3][5][7] with CL_RGBA, CL_UNORM_INT16"}
    run: ask_3d_${ACCESS}(picture, size, format)
    expect: {size: [7, 5, 3, 0, 7, 5, 3, 0], format: 1}
  - name: format
    matrix:
      ORDER, TYPE, PIXEL:
        - [R, FLOAT, float]
        - [A, UNORM_INT8, uchar]
        - [RG, SNORM_INT16, short2]
        - [RA, SNORM_INT8, char2]
        - [BGRA, UNORM_INT8, uchar4]
        - [ARGB, UNORM_INT8, uchar4]
        - [INTENSITY, UNORM_INT16, ushort]
        - [LUMINANCE, FLOAT, float]
        - [RGBA, HALF_FLOAT, half4]
        - [RGBA, SIGNED_INT8, char4]
        - [RGBA, SIGNED_INT16, short4]
        - [RGBA, SIGNED_INT32, int4]
        - [RGBA, UNSIGNED_INT8, uchar4]
        - [RGBA, UNSIGNED_INT16, ushort4]
        - [RGBA, UNSIGNED_INT32, uint4]
    let:
      ORDERS: [CL_R, CL_A, CL_RG, CL_RA, CL_RGBA, CL_BGRA, CL_ARGB, CL_INTENSITY, CL_LUMINANCE]
      TYPES: [CL_UNORM_INT8, CL_UNORM_INT16, CL_SNORM_INT8, CL_SNORM_INT16, CL_HALF_FLOAT, CL_FLOAT, CL_SIGNED_INT8,
        CL_SIGNED_INT16, CL_SIGNED_INT32, CL_UNSIGNED_INT8, CL_UNSIGNED_INT16, CL_UNSIGNED_INT32]
    images:
      picture: PIXEL[2][2] with CL_MEM_READ_ONLY, CL_${ORDER}, CL_${TYPE}
    buffers: {is_order: "int[9]", is_type: "int[12]"}
    run: ask_format(picture, is_order, is_type)
    expect:
      is_order: if(ORDERS[i] == CL_${ORDER}, 1, 0)
      is_type: if(TYPES[i] == CL_${TYPE}, 1, 0)
