description: >
  A kernel can ask for the size and format of the images that not every device has. Each type and access is an
  overload of its own.
rule: c:built-in-image-query-functions
requires: [device.image_support, opencl >= 1.2]
options: ${if(has("CL3.0"), "-cl-std=CL3.0", if(has("CL2.0"), "-cl-std=CL2.0", ""))}
source: |
  #ifdef cl_khr_3d_image_writes
  #pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
  #endif
  #ifdef cl_khr_depth_images
  #pragma OPENCL EXTENSION cl_khr_depth_images : enable
  #endif
  #define WIDTH get_image_width(picture)
  #define HEIGHT get_image_height(picture)
  #define LAYERS (int)get_image_array_size(picture)
  #define SIZE_1d (int8)(WIDTH, 0, 0, 0, (int4)(0))
  #define SIZE_1d_array (int8)(WIDTH, 0, 0, LAYERS, (int4)(0))
  #define SIZE_2d (int8)(WIDTH, HEIGHT, 0, 0, get_image_dim(picture), 0, 0)
  #define SIZE_2d_depth SIZE_2d
  #define SIZE_2d_array (int8)(WIDTH, HEIGHT, 0, LAYERS, get_image_dim(picture), 0, 0)
  #define SIZE_2d_array_depth SIZE_2d_array
  #define SIZE_3d (int8)(WIDTH, HEIGHT, get_image_depth(picture), 0, get_image_dim(picture))
  // The queries stand in a function, to which the kernel hands the image.
  #define ASKER(ACCESS, SHAPE, ORDER) \
    void ACCESS##_##SHAPE(ACCESS image##SHAPE##_t picture, global int8 *size, global int2 *format, int at) { \
      size[at] = SIZE_##SHAPE; \
      format[at] = (int2)(get_image_channel_order(picture) == ORDER, \
                          get_image_channel_data_type(picture) == CLK_FLOAT); \
    }
  #define PARAMETERS global int8 *size, global int2 *format
  ${kernels}
cases:
  - name: a 3D image that is written
    requires: has("cl_khr_3d_image_writes") && device.image3d_max_depth > 0
    texts:
      kernels: |
        ASKER(write_only, 3d, CLK_RGBA)
        kernel void ask(PARAMETERS, write_only image3d_t cube) { write_only_3d(cube, size, format, 0); }
    images: {cube: "float4[3][5][7] with CL_RGBA, CL_FLOAT"}
    buffers: {size: "int8[1]", format: "int2[1]"}
    run: ask(size, format, cube)
    expect: {size: [7, 5, 3, 0, 7, 5, 3, 0], format: 1}

  - name: images that are read and written
    requires: has("__opencl_c_read_write_images")
    texts:
      kernels: |
        ASKER(read_write, 1d, CLK_RGBA) ASKER(read_write, 1d_array, CLK_RGBA)
        ASKER(read_write, 2d, CLK_RGBA) ASKER(read_write, 2d_array, CLK_RGBA)
        kernel void ask(PARAMETERS, read_write image1d_t line, read_write image1d_array_t lines,
                        read_write image2d_t plane, read_write image2d_array_t planes) {
          read_write_1d(line, size, format, 0), read_write_1d_array(lines, size, format, 1);
          read_write_2d(plane, size, format, 2), read_write_2d_array(planes, size, format, 3);
        }
    images:
      line: float4[2] with CL_RGBA, CL_FLOAT
      lines: float4[3][4] with CL_RGBA, CL_FLOAT, CL_MEM_OBJECT_IMAGE1D_ARRAY
      plane: float4[5][6] with CL_RGBA, CL_FLOAT
      planes: float4[7][8][9] with CL_RGBA, CL_FLOAT, CL_MEM_OBJECT_IMAGE2D_ARRAY
    buffers: {size: "int8[4]", format: "int2[4]"}
    run: ask(size, format, line, lines, plane, planes)
    expect:
      size:
        - int8(2, ...)
        - int8(4, 0, 0, 3, ...)
        - int8(6, 5, 0, 0, 6, 5, ...)
        - int8(9, 8, 0, 7, 9, 8, ...)
      format: 1

  - name: a 3D image that is read and written
    requires: [has("__opencl_c_read_write_images"), has("cl_khr_3d_image_writes") && device.image3d_max_depth > 0]
    texts:
      kernels: |
        ASKER(read_write, 3d, CLK_RGBA)
        kernel void ask(PARAMETERS, read_write image3d_t cube) { read_write_3d(cube, size, format, 0); }
    images: {cube: "float4[3][5][7] with CL_RGBA, CL_FLOAT"}
    buffers: {size: "int8[1]", format: "int2[1]"}
    run: ask(size, format, cube)
    expect: {size: [7, 5, 3, 0, 7, 5, 3, 0], format: 1}

  - name: depth images
    requires: [has("cl_khr_depth_images"), has("CL2.0") || has("CL3.0")]
    texts:
      kernels: |
        ASKER(read_only, 2d_depth, CLK_DEPTH) ASKER(write_only, 2d_depth, CLK_DEPTH)
        ASKER(read_only, 2d_array_depth, CLK_DEPTH) ASKER(write_only, 2d_array_depth, CLK_DEPTH)
        kernel void ask(PARAMETERS, read_only image2d_depth_t a, write_only image2d_depth_t b,
                        read_only image2d_array_depth_t c, write_only image2d_array_depth_t d) {
          read_only_2d_depth(a, size, format, 0), write_only_2d_depth(b, size, format, 1);
          read_only_2d_array_depth(c, size, format, 2), write_only_2d_array_depth(d, size, format, 3);
        }
    images:
      a: float[2][3] with CL_DEPTH, CL_FLOAT
      b: float[4][5] with CL_DEPTH, CL_FLOAT
      c: float[2][6][7] with CL_DEPTH, CL_FLOAT, CL_MEM_OBJECT_IMAGE2D_ARRAY
      d: float[3][8][9] with CL_DEPTH, CL_FLOAT, CL_MEM_OBJECT_IMAGE2D_ARRAY
    buffers: {size: "int8[4]", format: "int2[4]"}
    run: ask(size, format, a, b, c, d)
    expect:
      size:
        - int8(3, 2, 0, 0, 3, 2, ...)
        - int8(5, 4, 0, 0, 5, 4, ...)
        - int8(7, 6, 0, 2, 7, 6, ...)
        - int8(9, 8, 0, 3, 9, 8, ...)
      format: 1
