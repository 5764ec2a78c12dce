description: >-
  An image may be as long as the device's limit along each axis. A description that is missing, larger or inconsistent
  is refused.
rule: [image-descriptor, clCreateImage]
requires: [opencl >= 1.2, device.image_support]
let:
  format: cl_image_format(CL_RGBA, CL_UNSIGNED_INT8)

cases:
  - name: at the limit
    rule: image-descriptor
    requires: TYPE != CL_MEM_OBJECT_IMAGE3D || device.image3d_max_depth > 0
    matrix:
      TYPE, SHAPE:
        1D width: [CL_MEM_OBJECT_IMAGE1D, "[device.image2d_max_width]"]
        1D layers: [CL_MEM_OBJECT_IMAGE1D_ARRAY, "[device.image_max_array_size][2]"]
        2D width: [CL_MEM_OBJECT_IMAGE2D, "[2][device.image2d_max_width]"]
        2D height: [CL_MEM_OBJECT_IMAGE2D, "[device.image2d_max_height][2]"]
        2D layers: [CL_MEM_OBJECT_IMAGE2D_ARRAY, "[device.image_max_array_size][2][2]"]
        3D width: [CL_MEM_OBJECT_IMAGE3D, "[2][2][device.image3d_max_width]"]
        3D height: [CL_MEM_OBJECT_IMAGE3D, "[2][device.image3d_max_height][2]"]
        3D depth: [CL_MEM_OBJECT_IMAGE3D, "[device.image3d_max_depth][2][2]"]
    images:
      picture: uchar4${SHAPE} = random() with CL_RGBA, CL_UNSIGNED_INT8, TYPE
    expect: {picture: picture}

  # Versions of the specification differ on which of two errors a wrong description gives.
  - name: past the limit
    requires: &type_exists not contains("${SHAPE}", "IMAGE3D") || device.image3d_max_depth > 0
    matrix:
      SHAPE:
        1D width: CL_MEM_OBJECT_IMAGE1D, device.image2d_max_width + 1
        1D layers: CL_MEM_OBJECT_IMAGE1D_ARRAY, 2, image_array_size = device.image_max_array_size + 1
        2D width: CL_MEM_OBJECT_IMAGE2D, device.image2d_max_width + 1, 2
        2D height: CL_MEM_OBJECT_IMAGE2D, 2, device.image2d_max_height + 1
        2D layers: CL_MEM_OBJECT_IMAGE2D_ARRAY, 2, 2, image_array_size = device.image_max_array_size + 1
        3D width: CL_MEM_OBJECT_IMAGE3D, device.image3d_max_width + 1, 2, 2
        3D height: CL_MEM_OBJECT_IMAGE3D, 2, device.image3d_max_height + 1, 2
        3D depth: CL_MEM_OBJECT_IMAGE3D, 2, 2, device.image3d_max_depth + 1
    call: &create clCreateImage(context, CL_MEM_READ_ONLY, format, cl_image_desc(${SHAPE}))
    error: &refusals [CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_IMAGE_SIZE]

  - name: empty
    requires: *type_exists
    matrix:
      SHAPE:
        1D width: CL_MEM_OBJECT_IMAGE1D, 0
        1D layers: CL_MEM_OBJECT_IMAGE1D_ARRAY, 2, image_array_size = 0
        2D height: CL_MEM_OBJECT_IMAGE2D, 2, 0
        2D layers: CL_MEM_OBJECT_IMAGE2D_ARRAY, 2, 2, image_array_size = 0
        3D depth: CL_MEM_OBJECT_IMAGE3D, 2, 2, 0
    call: *create
    error: *refusals

  - name: no image type
    matrix:
      SHAPE: {unknown: "0x7FFF, 2, 2", buffer: "CL_MEM_OBJECT_BUFFER, 2, 2"}
    call: *create
    error: *refusals

  - name: a pitch without host data
    requires: *type_exists
    matrix:
      SHAPE:
        row: CL_MEM_OBJECT_IMAGE2D, 2, 2, image_row_pitch = 64
        slice: CL_MEM_OBJECT_IMAGE3D, 2, 2, 2, image_slice_pitch = 64
    call: *create
    error: *refusals

  - name: a wrong pitch
    requires: device.image3d_max_depth > 0
    matrix:
      ROW_PITCH, SLICE_PITCH: [[4 * 4, 0], [4 * 5 + 1, 0], [4 * 5, 4 * 5 * 2], [4 * 5, 4 * 5 * 3 + 4]]
    host:
      pixels: uchar4[256] = 0
    call: >-
      clCreateImage(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, format,
      cl_image_desc(CL_MEM_OBJECT_IMAGE3D, 5, 3, 2, image_row_pitch = ROW_PITCH, image_slice_pitch = SLICE_PITCH),
      pixels)
    error: *refusals

  - name: mipmaps
    requires: not has("cl_khr_mipmap_image")
    call: clCreateImage(context, 0, format, cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 4, 4, num_mip_levels = 2))
    error: *refusals

  - name: samples
    call: clCreateImage(context, 0, format, cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 4, 4, num_samples = 2))
    error: *refusals

  - name: no description
    rule: ${CREATE}
    matrix: &creators
      CREATE, SINCE: [[clCreateImage, 1.2], [clCreateImageWithProperties, 3.0]]
    requires: opencl >= SINCE
    call: ${CREATE}(image_format = format, image_desc = NULL)
    error: *refusals

  - name: too wide, with properties
    rule: clCreateImageWithProperties
    requires: opencl >= 3.0
    call: >-
      clCreateImageWithProperties(image_format = format,
      image_desc = cl_image_desc(CL_MEM_OBJECT_IMAGE2D, device.image2d_max_width + 1, 2))
    error: *refusals

  - name: lengths that the type does not use are ignored
    rule: image-descriptor
    steps:
      - call: made = clCreateImage(context, 0, format, cl_image_desc(CL_MEM_OBJECT_IMAGE1D, 5, 7, 9, 11))
        check: [made.width == 5, made.height == 0, made.depth == 0, made.array_size == 0]
