description: Images made from a buffer follow it through commands and kernels, fit inside it, and keep it alive.
requires: [opencl >= 1.2, device.image_support]
rule: clCreateImage
timeout: 20s
let:
  format: cl_image_format(CL_RGBA, CL_UNSIGNED_INT8)
buffers:
  data: uchar4[64] = random()
functions:
  line(width, on): cl_image_desc(CL_MEM_OBJECT_IMAGE1D_BUFFER, width, buffer = on)

cases:
  - name: two formats on one buffer
    steps:
      - call: narrow = clCreateImage(context, 0, format, line(64, data))
      - call: wide = clCreateImage(context, 0, cl_image_format(CL_RGBA, CL_UNSIGNED_INT32), line(16, data))
      - write: {wide: 0x01010101 * (4 * i + lane)}
        expect: {narrow: i, data: i}
      - call: clReleaseMemObject(wide)
      - call: clEnqueueFillBuffer(queue, data, uchar(99), offset = 4 * 60)
        expect:
          narrow: if(i < 60, i, 99)

  - name: a second image after the first has gone
    steps:
      - call: clSetMemObjectDestructorCallback(data, &destroyed)
      - for: turn in 0..3
        steps:
          - call: made = clCreateImage(context, 0, format, line(64, data))
          - write: {made: turn + i}
            call: clReleaseMemObject(made)
          - expect: {data: turn + i}
            check: destroyed.count == 0
      - call: clFinish()
      - call: clReleaseMemObject(data)
        wait: destroyed.count == 1

  - name: a kernel sees the image's own width and writes to the buffer
    source: &painter |
      kernel void paint(write_only image1d_buffer_t line) {
        int x = get_global_id(0);
        write_imageui(line, x, (uint4)(x, get_image_width(line), 0, 9));
      }
    steps:
      - call: made = clCreateImage(context, 0, format, line(50, data))
      - run: paint(made)
        global: 50
        expect:
          data: if(i < 50, uchar4(i, 50, 0, 9), data[i])

  - name: a kernel writes through a sub-buffer
    source: *painter
    let: &start
      start: device.mem_base_addr_align / 32
    buffers: &longer
      data: uchar4[start + 64] = random()
    steps:
      - &part
        call: part = clCreateSubBuffer(data, buffer_create_info = cl_buffer_region(4 * start, 4 * 60))
      - call: made = clCreateImage(context, 0, format, line(50, part))
      - run: paint(made)
        global: 50
        expect:
          data: if(i >= start && i < start + 50, uchar4(i - start, 50, 0, 9), data[i])

  - name: it keeps a sub-buffer and its parent
    rule: clReleaseMemObject
    let: *start
    buffers: *longer
    steps:
      - *part
      - write: {part: i}
        call: made = clCreateImage(context, 0, format, line(50, part))
        check: made.associated_memobject == part
      - call: clSetMemObjectDestructorCallback(data, &destroyed)
      - call: clReleaseMemObject(data)
      - call: clReleaseMemObject(part)
        expect: {made: i}
        check: destroyed.count == 0
      - call: clFinish()
      - call: clReleaseMemObject(made)
        wait: destroyed.count == 1

  - name: a refused image does not keep the buffer
    rule: clReleaseMemObject
    steps:
      - call: clSetMemObjectDestructorCallback(data, &destroyed)
      - call: made = clCreateImage(context, 0, format, line(65, data))
        error: any
      - when: made != NULL
        call: clReleaseMemObject(made)
      - call: clFinish()
      - call: clReleaseMemObject(data)
        wait: destroyed.count == 1

  - name: it takes no host memory of its own
    matrix:
      FLAG: {lent: CL_MEM_USE_HOST_PTR, copied: CL_MEM_COPY_HOST_PTR}
    host: {room: "uchar4[64] = 0"}
    call: clCreateImage(context, FLAG, format, line(64, data), room)
    error: [CL_INVALID_VALUE, CL_INVALID_HOST_PTR, CL_INVALID_IMAGE_DESCRIPTOR]

  - name: a plane with no pitch given
    requires: &planes has("cl_khr_image2d_from_buffer")
    let: &columns
      columns: 16 * device.image_pitch_alignment
    buffers: &rows
      data: uchar4[3][columns] = random()
    steps:
      - call: made = clCreateImage(context, 0, format, cl_image_desc(CL_MEM_OBJECT_IMAGE2D, columns, 3, buffer = data))
        expect: {made: data}
        check: [made.row_pitch == 4 * columns, made.associated_memobject == data]
      - call: clSetMemObjectDestructorCallback(data, &destroyed)
      - write: {made: i + lane}
        call: clReleaseMemObject(data)
        expect: {made: i + lane}
        check: destroyed.count == 0

  - name: a plane with a row too many
    requires: *planes
    matrix:
      PITCH: {packed: 0, pitched: 4 * columns}
    let: *columns
    buffers: *rows
    call: >-
      clCreateImage(context, 0, format,
      cl_image_desc(CL_MEM_OBJECT_IMAGE2D, columns, 4, image_row_pitch = PITCH, buffer = data))
    error: [CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_INVALID_IMAGE_SIZE]
