description: >-
  A 2D image made from another shares its pixels under a compatible channel order, and must match it in all else.
rule: [image-descriptor, compatibile-image-channel-orders-table]
requires: [opencl >= 2.0, has("cl_khr_image2d_from_buffer")]
let:
  srgb: cl_image_format(CL_sRGBA, CL_UNORM_INT8)
images:
  linear: uchar4[3][5] = random() with CL_RGBA, CL_UNORM_INT8, CL_MEM_READ_ONLY
setup:
  - call: listed = clGetSupportedImageFormats(context, CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D)
  - requires: any(each == srgb for each in listed)

cases:
  - name: shares the pixels
    steps:
      - call: made = clCreateImage(context, 0, srgb, cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 5, 3, buffer = linear))
        expect: {made: linear}
        check: [made.format == srgb, made.associated_memobject == linear]
      - write: {linear: random()}
        expect: {made: linear}

  - name: another size or channel type
    matrix:
      FORMAT, WIDTH: {size: [srgb, 4], type: ["cl_image_format(CL_RGBA, CL_UNSIGNED_INT8)", 5]}
    call: clCreateImage(context, 0, FORMAT, cl_image_desc(CL_MEM_OBJECT_IMAGE2D, WIDTH, 3, buffer = linear))
    error: [CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_IMAGE_SIZE]
