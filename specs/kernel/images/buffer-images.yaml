description: >-
  A 1D image made from a buffer shows a kernel the buffer's contents, and what a kernel writes to it is in the buffer.
rule: [c:built-in-image-sampler-less-read-functions, c:built-in-image-write-functions, image-descriptor]
matrix:
  T, TYPE: [[float, CL_FLOAT], [int, CL_SIGNED_INT32], [uint, CL_UNSIGNED_INT32]]
requires: [device.image_support, opencl >= 1.2]
source: |
  #define COPY(T, suffix) \
    kernel void reverse_##T(read_only image1d_buffer_t from, write_only image1d_buffer_t to) { \
      int at = get_global_id(0); \
      write_image##suffix(to, 36 - at, read_image##suffix(from, at)); \
    }
  COPY(float, f) COPY(int, i) COPY(uint, ui)
  kernel void measure(read_only image1d_buffer_t from, write_only image1d_buffer_t to, global int2 *widths) {
    *widths = (int2)(get_image_width(from), get_image_width(to));
  }
let:
  FORMAT: cl_image_format(image_channel_order = CL_RGBA, image_channel_data_type = TYPE)
buffers:
  x: vec(T, 4)[37] = random(1, 2000000000)
  y: vec(T, 4)[37]
setup:
  - call: >-
      from = clCreateImage(image_format = FORMAT,
      image_desc = cl_image_desc(image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER, image_width = 37, buffer = x))
  - call: >-
      to = clCreateImage(image_format = FORMAT,
      image_desc = cl_image_desc(image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER, image_width = 37, buffer = y))
cases:
  - name: copy
    run: reverse_${T}(from, to)
    global: 37
    expect:
      y: x[36 - i]
  - name: width
    rule: c:built-in-image-query-functions
    where: T == float
    buffers: {widths: "int2[1]"}
    run: measure(from, to, widths)
    expect: {widths: 37}
