description: >-
  clCreateImage2D and clCreateImage3D, from OpenCL 1.1, make images of the given size, format and pitches, and refuse
  others.
rule: clCreateImage2D
requires: device.image_support
let:
  format: cl_image_format(CL_RGBA, CL_UNSIGNED_INT16)
host:
  pixels: ushort4[4][6][7] = random()

cases:
  - name: 2D with a pitch
    matrix: &storage
      STORAGE: [CL_MEM_COPY_HOST_PTR, CL_MEM_USE_HOST_PTR]
    call: made = clCreateImage2D(context, STORAGE, format, 5, 3, image_row_pitch = 8 * 7, host_ptr = pixels)
    expect: {made: "pixels[0][i][j]"}
    check: [made.type == CL_MEM_OBJECT_IMAGE2D, made.width == 5, made.height == 3]

  - name: 3D with pitches
    rule: clCreateImage3D
    requires: device.image3d_max_depth > 0
    matrix: *storage
    call: made = clCreateImage3D(context, CL_MEM_READ_ONLY | STORAGE, format, 5, 3, 4, 8 * 7, 8 * 7 * 6, pixels)
    expect: {made: "pixels[i][j][k]"}
    check: [made.type == CL_MEM_OBJECT_IMAGE3D, made.width == 5, made.height == 3, made.depth == 4]

  - name: 2D without host data
    steps:
      - call: made = clCreateImage2D(context, CL_MEM_WRITE_ONLY, format, 5, 3)
        check: made.flags == CL_MEM_WRITE_ONLY
      - &holds_pixels
        write: {made: random()}
        expect: {made: made}

  - name: 3D without host data
    rule: clCreateImage3D
    requires: device.image3d_max_depth > 0
    steps:
      - call: made = clCreateImage3D(context, CL_MEM_READ_ONLY, format, 5, 3, 4)
        check: made.flags == CL_MEM_READ_ONLY
      - *holds_pixels

  - name: 2D of a wrong size
    matrix:
      WIDTH, HEIGHT: [[0, 3], [5, 0], [device.image2d_max_width + 1, 1], [1, device.image2d_max_height + 1]]
    call: clCreateImage2D(context, 0, format, WIDTH, HEIGHT)
    error: CL_INVALID_IMAGE_SIZE

  - name: 3D of a wrong size
    rule: clCreateImage3D
    requires: device.image3d_max_depth > 0
    matrix:
      WIDTH, HEIGHT, DEPTH:
        - [0, 3, 4]
        - [5, 0, 4]
        - [5, 3, 0]
        - [device.image3d_max_width + 1, 1, 2]
        - [1, device.image3d_max_height + 1, 2]
        - [1, 1, device.image3d_max_depth + 1]
    call: clCreateImage3D(context, CL_MEM_READ_ONLY, format, WIDTH, HEIGHT, DEPTH)
    error: CL_INVALID_IMAGE_SIZE

  - name: 3D of one slice
    rule: clCreateImage3D
    requires: device.image3d_max_depth > 0
    call: clCreateImage3D(context, CL_MEM_READ_ONLY, format, 5, 3, 1)
    error: CL_INVALID_IMAGE_SIZE

  - name: 2D with a wrong pitch
    matrix:
      ROW_PITCH: [8 * 4, 8 * 5 + 1]
    call: clCreateImage2D(context, CL_MEM_COPY_HOST_PTR, format, 5, 3, ROW_PITCH, pixels)
    error: CL_INVALID_IMAGE_SIZE

  - name: 3D with a wrong pitch
    rule: clCreateImage3D
    requires: device.image3d_max_depth > 0
    matrix:
      ROW_PITCH, SLICE_PITCH: [[8 * 4, 0], [8 * 5, 8 * 5 * 2], [8 * 5, 8 * 5 * 3 + 8]]
    call: >-
      clCreateImage3D(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, format, 5, 3, 4, ROW_PITCH, SLICE_PITCH, pixels)
    error: CL_INVALID_IMAGE_SIZE

  - name: a pitch without host data
    call: clCreateImage2D(context, 0, format, 5, 3, image_row_pitch = 8 * 7)
    error: CL_INVALID_IMAGE_SIZE
