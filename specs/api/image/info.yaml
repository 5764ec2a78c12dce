description: >-
  clGetImageInfo tells an image's format and geometry, with zero for what its type lacks, in answers of the specified
  size.
rule: clGetImageInfo
requires: [opencl >= 1.2, device.image_support]
images:
  picture: ushort4[3][5] with CL_RGBA, CL_UNORM_INT16

cases:
  - name: geometry
    rule: image-info-table
    matrix: &types
      TYPE, SHAPE:
        1D: [CL_MEM_OBJECT_IMAGE1D, "[5]"]
        1D buffer: [CL_MEM_OBJECT_IMAGE1D_BUFFER, "[5]"]
        1D array: [CL_MEM_OBJECT_IMAGE1D_ARRAY, "[4][5]"]
        2D: [CL_MEM_OBJECT_IMAGE2D, "[3][5]"]
        2D array: [CL_MEM_OBJECT_IMAGE2D_ARRAY, "[4][3][5]"]
        3D: [CL_MEM_OBJECT_IMAGE3D, "[4][3][5]"]
    images: &typed
      picture: ushort4${SHAPE} with CL_RGBA, CL_UNORM_INT16, TYPE
    let: &axes
      has_rows: TYPE == CL_MEM_OBJECT_IMAGE2D || TYPE == CL_MEM_OBJECT_IMAGE2D_ARRAY || TYPE == CL_MEM_OBJECT_IMAGE3D
      is_array: TYPE == CL_MEM_OBJECT_IMAGE1D_ARRAY || TYPE == CL_MEM_OBJECT_IMAGE2D_ARRAY
    check:
      - picture.type == TYPE
      - picture.format == cl_image_format(CL_RGBA, CL_UNORM_INT16)
      - picture.element_size == 8
      - picture.width == 5
      - picture.height == if(has_rows, 3, 0)
      - picture.depth == if(TYPE == CL_MEM_OBJECT_IMAGE3D, 4, 0)
      - picture.array_size == if(is_array, 4, 0)
      - picture.num_mip_levels == 0
      - picture.num_samples == 0
      - (picture.buffer != NULL) == (TYPE == CL_MEM_OBJECT_IMAGE1D_BUFFER)

  - name: size of a pixel
    rule: CL_IMAGE_ELEMENT_SIZE
    matrix:
      PIXEL, ORDER, CHANNEL:
        - [uchar, CL_R, CL_UNORM_INT8]
        - [half, CL_A, CL_HALF_FLOAT]
        - [float, CL_INTENSITY, CL_FLOAT]
        - [short2, CL_RG, CL_SIGNED_INT16]
        - [uchar4, CL_BGRA, CL_UNORM_INT8]
        - [float4, CL_RGBA, CL_FLOAT]
        - [ushort, CL_RGB, CL_UNORM_SHORT_565]
        - [uint, CL_RGB, CL_UNORM_INT_101010]
    images:
      picture: ${PIXEL}[3][5] = random() with ORDER, CHANNEL
    check:
      - picture.format == cl_image_format(ORDER, CHANNEL)
      - picture.element_size == sizeof(PIXEL)

  - name: pitches that were left to the driver
    rule: [CL_IMAGE_ROW_PITCH, CL_IMAGE_SLICE_PITCH]
    matrix: *types
    images: *typed
    let: *axes
    check:
      # Before OpenCL 3.0 a driver could report its own padding.
      - if(opencl >= 3.0, picture.row_pitch == 8 * 5, picture.row_pitch >= 8 * 5)
      - >-
        if(not is_array && TYPE != CL_MEM_OBJECT_IMAGE3D, picture.slice_pitch == 0,
        if(opencl >= 3.0, picture.slice_pitch == picture.row_pitch * if(has_rows, 3, 1),
        picture.slice_pitch >= picture.row_pitch * if(has_rows, 3, 1)))

  - name: pitches that were given
    rule: [CL_IMAGE_ROW_PITCH, CL_IMAGE_SLICE_PITCH]
    requires: [opencl >= 3.0, device.image3d_max_depth > 0]
    matrix:
      STORAGE: [CL_MEM_USE_HOST_PTR, CL_MEM_COPY_HOST_PTR]
    host:
      pixels: uchar4[4][6][7] = 0
    call: >-
      made = clCreateImage(context, CL_MEM_READ_ONLY | STORAGE, cl_image_format(CL_RGBA, CL_UNORM_INT8),
      cl_image_desc(CL_MEM_OBJECT_IMAGE3D, 5, 3, 4, image_row_pitch = 28, image_slice_pitch = 168), pixels)
    check: [made.row_pitch == 28, made.slice_pitch == 168]

  - name: as a memory object
    rule: mem-info-table
    check:
      - picture.size >= 8 * 3 * 5
      - picture.context == context
      - picture.host_ptr == NULL
      - picture.associated_memobject == NULL
      - picture.offset == 0
      - picture.map_count == 0

  - name: properties
    rule: CL_MEM_PROPERTIES
    requires: opencl >= 3.0
    let:
      format: cl_image_format(CL_RGBA, CL_UNORM_INT8)
      plane: cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 4, 4)
    steps:
      - check: len(picture.properties) == 0
      - call: made = clCreateImageWithProperties(context, NULL, 0, format, plane)
        check: len(made.properties) == 0
      - call: made = clCreateImageWithProperties(context, [], 0, format, plane)
        check: made.properties == [0]

  - name: the destructor follows the last release
    rule: clSetMemObjectDestructorCallback
    timeout: 30s
    steps:
      - call: clSetMemObjectDestructorCallback(picture, &destroyed)
      - call: clRetainMemObject(picture)
      - call: clReleaseMemObject(picture)
        check: destroyed.count == 0
      - call: clReleaseMemObject(picture)
        wait: destroyed.count == 1

  - name: size of the answer
    rule: ["${QUERY}", clGetImageInfo]
    matrix:
      QUERY, SIZE:
        - [CL_IMAGE_FORMAT, 8]
        - [CL_IMAGE_ELEMENT_SIZE, sizeof(size_t)]
        - [CL_IMAGE_ROW_PITCH, sizeof(size_t)]
        - [CL_IMAGE_SLICE_PITCH, sizeof(size_t)]
        - [CL_IMAGE_WIDTH, sizeof(size_t)]
        - [CL_IMAGE_HEIGHT, sizeof(size_t)]
        - [CL_IMAGE_DEPTH, sizeof(size_t)]
        - [CL_IMAGE_ARRAY_SIZE, sizeof(size_t)]
        - [CL_IMAGE_BUFFER, sizeof(size_t)]
        - [CL_IMAGE_NUM_MIP_LEVELS, 4]
        - [CL_IMAGE_NUM_SAMPLES, 4]
    steps:
      - call: clGetImageInfo(picture, QUERY, 64, param_value_size_ret = &size)
        check: size == SIZE
      - call: clGetImageInfo(picture, QUERY, SIZE - 1)
        error: CL_INVALID_VALUE

  - name: an unknown query
    call: clGetImageInfo(picture, CL_DEVICE_TYPE, 64)
    error: CL_INVALID_VALUE

  - name: not an image
    matrix:
      WRONG: [NULL, data]
    buffers: {data: "int[4]"}
    call: clGetImageInfo(WRONG, CL_IMAGE_WIDTH)
    error: CL_INVALID_MEM_OBJECT
