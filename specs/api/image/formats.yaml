description: >-
  clGetSupportedImageFormats lists the formats that every device with images must have, and each listed format can be
  created.
rule: clGetSupportedImageFormats
requires: [opencl >= 1.2, device.image_support]
let:
  required_channels: >-
    [CL_UNORM_INT8, CL_UNORM_INT16, CL_SIGNED_INT8, CL_SIGNED_INT16, CL_SIGNED_INT32,
    CL_UNSIGNED_INT8, CL_UNSIGNED_INT16, CL_UNSIGNED_INT32, CL_HALF_FLOAT, CL_FLOAT]

cases:
  - name: the required formats
    rule: min-supported-image-formats
    requires:
      - device.profile == "FULL_PROFILE"
      - TYPE != CL_MEM_OBJECT_IMAGE3D || ACCESS == CL_MEM_READ_ONLY || has("cl_khr_3d_image_writes")
    matrix:
      TYPE:
        - CL_MEM_OBJECT_IMAGE1D
        - CL_MEM_OBJECT_IMAGE1D_BUFFER
        - CL_MEM_OBJECT_IMAGE1D_ARRAY
        - CL_MEM_OBJECT_IMAGE2D
        - CL_MEM_OBJECT_IMAGE2D_ARRAY
        - CL_MEM_OBJECT_IMAGE3D
      ACCESS: {read: CL_MEM_READ_ONLY, write: CL_MEM_WRITE_ONLY}
    steps:
      - call: listed = clGetSupportedImageFormats(context, ACCESS, TYPE)
        check: any(each == cl_image_format(CL_BGRA, CL_UNORM_INT8) for each in listed)
      - for: channel in required_channels
        steps:
          - check: any(each == cl_image_format(CL_RGBA, channel) for each in listed)

  - name: the formats required for reading and writing in one kernel
    rule: min-supported-image-formats-read-write
    requires: [opencl >= 2.0, device.profile == "FULL_PROFILE", device.max_read_write_image_args > 0]
    matrix:
      ORDER: [CL_R, CL_RGBA]
    steps:
      - call: listed = clGetSupportedImageFormats(context, CL_MEM_KERNEL_READ_AND_WRITE, CL_MEM_OBJECT_IMAGE2D)
      - for: channel in required_channels
        steps:
          - when: channel != CL_UNORM_INT16
            check: any(each == cl_image_format(ORDER, channel) for each in listed)

  - name: every listed format can be created
    requires: TYPE != CL_MEM_OBJECT_IMAGE3D || device.image3d_max_depth > 0
    matrix:
      TYPE:
        - CL_MEM_OBJECT_IMAGE1D
        - CL_MEM_OBJECT_IMAGE1D_ARRAY
        - CL_MEM_OBJECT_IMAGE2D
        - CL_MEM_OBJECT_IMAGE2D_ARRAY
        - CL_MEM_OBJECT_IMAGE3D
    steps:
      - call: listed = clGetSupportedImageFormats(context, CL_MEM_READ_ONLY, TYPE)
      - for: format in listed
        steps:
          # Vendors' formats have rules of their own.
          - when: format.image_channel_order <= CL_ABGR && format.image_channel_data_type <= CL_FLOAT
            call: made = clCreateImage(context, CL_MEM_READ_ONLY, format, cl_image_desc(TYPE, 4, 4, 4, 4))
            check: made.format == format

  - name: a short list is not overrun
    host:
      room: uint2[1024] = 0
    call: clGetSupportedImageFormats(context, CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D, 2, room)
    expect:
      room[2..1024]: 0
    check: result(room)[1].x != 0

  - name: the count is of all formats, however short the list
    host:
      room: uint2[1024] = 0
    steps:
      - call: listed = clGetSupportedImageFormats(context, CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D)
      - call: clGetSupportedImageFormats(context, CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D, 2, room, &total)
        check: total == len(listed)

  - name: no context
    call: clGetSupportedImageFormats(NULL, CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D)
    error: CL_INVALID_CONTEXT

  - name: an unknown flag
    call: clGetSupportedImageFormats(context, 1 << 62, CL_MEM_OBJECT_IMAGE2D)
    error: CL_INVALID_VALUE

  - name: no image type
    call: clGetSupportedImageFormats(context, CL_MEM_READ_ONLY, CL_MEM_OBJECT_BUFFER)
    error: CL_INVALID_VALUE

  - name: a list of no entries
    call: >-
      clGetSupportedImageFormats(context, CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D, num_entries = 0,
      image_formats = &listed)
    error: CL_INVALID_VALUE
