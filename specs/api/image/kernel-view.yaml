description: >-
  A kernel finds an image's pixels where the host put them, whether by pitched host memory, a mapping or a buffer.
rule: image-descriptor
requires: [opencl >= 1.2, device.image_support]
source: |
  #define X (int)get_global_id(0)
  #define Y (int)get_global_id(1)
  #define Z (int)get_global_id(2)
  kernel void line(read_only image1d_buffer_t from, global uint4 *to) { to[X] = read_imageui(from, X); }
  kernel void plane(read_only image2d_t from, global uint4 *to) { to[5 * Y + X] = read_imageui(from, (int2)(X, Y)); }
  #if ${if(device.image3d_max_depth > 0, 1, 0)}
  kernel void volume(read_only image3d_t from, global uint4 *to) {
    to[15 * Z + 5 * Y + X] = read_imageui(from, (int4)(X, Y, Z, 0));
  }
  #endif
  kernel void paint(write_only image2d_t to) { write_imageui(to, (int2)(X, Y), (uint4)(X, Y, 0, 9)); }
let:
  format: cl_image_format(CL_RGBA, CL_UNSIGNED_INT8)

cases:
  - name: host memory with pitches
    requires: device.image3d_max_depth > 0
    matrix:
      STORAGE: [CL_MEM_COPY_HOST_PTR, CL_MEM_USE_HOST_PTR]
    host:
      pixels: uchar4[4][6][7] = random()
    buffers:
      seen: uint4[4][3][5]
    steps:
      - call: >-
          made = clCreateImage(context, CL_MEM_READ_ONLY | STORAGE, format,
          cl_image_desc(CL_MEM_OBJECT_IMAGE3D, 5, 3, 4, image_row_pitch = 4 * 7, image_slice_pitch = 4 * 7 * 6), pixels)
      - run: volume(made, seen)
        global: [5, 3, 4]
        expect: {seen: "pixels[i][j][k]"}

  - name: the host's memory receives what a kernel paints
    rule: clEnqueueMapImage
    host:
      pixels: uchar4[3][7] = random()
    steps:
      - call: >-
          made = clCreateImage(context, CL_MEM_WRITE_ONLY | CL_MEM_USE_HOST_PTR, format,
          cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 5, 3, image_row_pitch = 4 * 7), pixels)
      - run: paint(made)
        global: [5, 3]
      - call: clEnqueueMapImage(queue, made, map_flags = CL_MAP_READ)
        expect:
          pixels[0..3][0..5]: uchar4(j, i, 0, 9)

  - name: a mapping
    rule: [clEnqueueMapImage, clEnqueueUnmapMemObject]
    images:
      picture: uchar4[3][5] = random() with CL_RGBA, CL_UNSIGNED_INT8
    buffers:
      seen: uint4[3][5]
    steps:
      - call: mapped = clEnqueueMapImage(queue, picture, origin = [2, 1, 0])
      - write: {mapped: 9}
        call: clEnqueueUnmapMemObject(queue, picture, mapped)
      - run: plane(picture, seen)
        global: [5, 3]
        expect:
          seen: if(i >= 1 && j >= 2, uchar4(9), picture[i][j])

  - name: a buffer that changes later
    buffers:
      data: uchar4[10] = 0
      seen: uint4[10]
    steps:
      - call: >-
          made = clCreateImage(context, CL_MEM_READ_ONLY, format,
          cl_image_desc(CL_MEM_OBJECT_IMAGE1D_BUFFER, 10, buffer = data))
      - write: {data: random()}
        run: line(made, seen)
        global: 10
        expect: {seen: "data[i]"}
