description: The longest image buffer, and a 2D image that is largest both ways, hold pixels at their far ends.
import: scarcity.yaml
requires: [device.image_support, opencl >= 1.2]
source: |
  kernel void in_line(read_only image1d_buffer_t picture, global const int2 *places, global uint *found) {
    found[get_global_id(0)] = read_imageui(picture, places[get_global_id(0)].x).x;
  }
  kernel void in_plane(read_only image2d_t picture, global const int2 *places, global uint *found) {
    found[get_global_id(0)] = read_imageui(picture, places[get_global_id(0)]).x;
  }
let:
  FORMAT: cl_image_format(CL_R, CL_UNSIGNED_INT8)
host:
  marks: uchar[8] = 1 + i
buffers:
  found: uint[8]
procedures:
  require_format(kind):
    - call: listed = clGetSupportedImageFormats(context, CL_MEM_READ_ONLY, kind)
    - requires: any(format == FORMAT for format in listed)
  probe(name):
    - call: made = clCreateKernel(program, name)
    - call: clSetKernelArg(made, 0, arg_value = picture)
    - call: clSetKernelArg(made, 1, arg_value = places)
    - call: clSetKernelArg(made, 2, arg_value = found)
    - do: launch_if_there_is_room(made, [8], NULL)
      expect: {found: "marks[i]"}
cases:
  - name: the longest image buffer
    rule: CL_DEVICE_IMAGE_MAX_BUFFER_SIZE
    let:
      # A kernel's coordinate is an int.
      WIDTH: min(min(device.image_max_buffer_size, device.max_mem_alloc_size), INT_MAX)
    buffers:
      places: int2[8] = int2((WIDTH - 1) * i / 7, 0)
    steps:
      - do: require_format(CL_MEM_OBJECT_IMAGE1D_BUFFER)
      - do: require_cheap(WIDTH)
      - do: allocate(CL_MEM_READ_ONLY, WIDTH)
      - for: n in 0..8
        steps:
          - call: clEnqueueWriteBuffer(queue, huge, offset = places[n].x, size = 1, ptr = address(marks[n]))
      - call: >-
          picture = clCreateImage(context, 0, FORMAT, cl_image_desc(CL_MEM_OBJECT_IMAGE1D_BUFFER, WIDTH, buffer = huge),
          errcode_ret = &status)
        error: SHORTAGES
      - requires: status == CL_SUCCESS
        do: probe("in_line")
  - name: the largest plane
    rule: [CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE2D_MAX_HEIGHT]
    tags: [slow]
    let:
      WIDTH: device.image2d_max_width
      HEIGHT: min(device.image2d_max_height, min(device.max_mem_alloc_size, device.global_mem_size / 2) / WIDTH)
    buffers:
      places: int2[8] = int2((WIDTH - 1) * (i % 2), (HEIGHT - 1) * (i / 2) / 3)
    steps:
      - do: require_format(CL_MEM_OBJECT_IMAGE2D)
      - call: >-
          picture = clCreateImage(context, CL_MEM_READ_ONLY, FORMAT,
          cl_image_desc(CL_MEM_OBJECT_IMAGE2D, WIDTH, HEIGHT), errcode_ret = &status)
        error: SHORTAGES
      - requires: status == CL_SUCCESS
        for: n in 0..8
        steps:
          - call: >-
              clEnqueueWriteImage(queue, picture, origin = [places[n].x, places[n].y, 0], region = [1, 1, 1],
              ptr = address(marks[n]), event = receipt)
            error: SHORTAGES
          - do: require_acceptance()
      - do: probe("in_plane")
