description: >-
  Each of the four creators of images refuses a wrong context, flags, host pointer or format, and returns NULL.
rule: ${CREATE}
matrix:
  CREATE, SINCE, SHAPE:
    plain: [clCreateImage, 1.2, image_desc = plane]
    properties: [clCreateImageWithProperties, 3.0, image_desc = plane]
    2D: [clCreateImage2D, 1.0, "image_width = 4, image_height = 4"]
    3D: [clCreateImage3D, 1.0, "image_width = 4, image_height = 2, image_depth = 2"]
requires:
  - opencl >= SINCE
  - device.image_support
  - '"${CREATE}" != "clCreateImage3D" || device.image3d_max_depth > 0'
let:
  format: cl_image_format(CL_RGBA, CL_UNORM_INT8)
  plane: cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 4, 4)
host:
  pixels: uchar4[16] = 0
check: made == NULL

cases:
  - name: no context
    call: made = ${CREATE}(context = NULL, image_format = format, ${SHAPE})
    error: CL_INVALID_CONTEXT

  - name: wrong flags
    matrix:
      FLAGS:
        read and write: CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY
        host read and none: CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS
        unknown: 1 << 62
    call: made = ${CREATE}(flags = FLAGS, image_format = format, ${SHAPE})
    error: CL_INVALID_VALUE

  - name: the host's memory and other memory
    call: >-
      made = ${CREATE}(flags = CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR, image_format = format, host_ptr = pixels,
      ${SHAPE})
    error: CL_INVALID_VALUE

  - name: a flag without its host pointer
    matrix:
      FLAG: {used: CL_MEM_USE_HOST_PTR, copied: CL_MEM_COPY_HOST_PTR}
    call: made = ${CREATE}(flags = CL_MEM_READ_ONLY | FLAG, image_format = format, ${SHAPE})
    error: CL_INVALID_HOST_PTR

  - name: a host pointer without its flag
    call: made = ${CREATE}(flags = CL_MEM_READ_ONLY, image_format = format, host_ptr = pixels, ${SHAPE})
    error: CL_INVALID_HOST_PTR

  - name: no format
    call: made = ${CREATE}(image_format = NULL, ${SHAPE})
    error: CL_INVALID_IMAGE_FORMAT_DESCRIPTOR

  # No device supports a format that is not valid, so both errors apply.
  - name: a format that is not valid
    matrix:
      ORDER, CHANNEL:
        unknown order: [0x7FFF, CL_UNORM_INT8]
        unknown type: [CL_RGBA, 0x7FFF]
        packed type: [CL_RGBA, CL_UNORM_SHORT_565]
    call: made = ${CREATE}(flags = CL_MEM_READ_ONLY, image_format = cl_image_format(ORDER, CHANNEL), ${SHAPE})
    error: [CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_IMAGE_FORMAT_NOT_SUPPORTED]

  - name: a format that is not listed
    let:
      rare: cl_image_format(CL_RGB, CL_UNORM_SHORT_555)
    steps:
      - for: kind in [CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE3D]
        steps:
          - call: listed = clGetSupportedImageFormats(flags = CL_MEM_READ_ONLY, image_type = kind)
          - requires: not any(each == rare for each in listed)
      - call: ${CREATE}(flags = CL_MEM_READ_ONLY, image_format = rare, ${SHAPE})
        error: CL_IMAGE_FORMAT_NOT_SUPPORTED

  - name: an unknown property
    where: SINCE >= 3.0
    call: made = ${CREATE}(properties = [0x7FFF, 1], image_format = format, ${SHAPE})
    error: CL_INVALID_PROPERTY
