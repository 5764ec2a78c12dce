description: No type of image takes mipmap levels without the extension, or samples. One on a buffer never takes levels.
rule: [image-descriptor, clCreateImage]
matrix:
  TYPE, SHAPE:
    1D: [CL_MEM_OBJECT_IMAGE1D, "4"]
    1D buffer: [CL_MEM_OBJECT_IMAGE1D_BUFFER, "4, buffer = storage"]
    1D array: [CL_MEM_OBJECT_IMAGE1D_ARRAY, "4, image_array_size = 2"]
    2D array: [CL_MEM_OBJECT_IMAGE2D_ARRAY, "4, 4, image_array_size = 2"]
    3D: [CL_MEM_OBJECT_IMAGE3D, "4, 4, 4"]
  FIELD: {levels: num_mip_levels, samples: num_samples}
tags: ${if(TYPE == CL_MEM_OBJECT_IMAGE1D_BUFFER, "quick", "slow")}
requires:
  - opencl >= 1.2 && device.image_support
  - TYPE != CL_MEM_OBJECT_IMAGE3D || device.image3d_max_depth > 0
  - '"${FIELD}" == "num_samples" || TYPE == CL_MEM_OBJECT_IMAGE1D_BUFFER || not has("cl_khr_mipmap_image")'
buffers:
  storage: uchar4[64] = 0
let:
  format: cl_image_format(CL_RGBA, CL_UNSIGNED_INT8)
  # The extension does not say which error refuses levels on a buffer.
  is_open: has("cl_khr_mipmap_image") && "${FIELD}" == "num_mip_levels"
steps:
  - call: clCreateImage(context, CL_MEM_READ_ONLY, format, cl_image_desc(TYPE, ${SHAPE}))
  - when: not is_open
    call: &create made = clCreateImage(context, CL_MEM_READ_ONLY, format, cl_image_desc(TYPE, ${SHAPE}, ${FIELD} = 2))
    error: [CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_IMAGE_SIZE]
  - when: is_open
    call: *create
    error: any
    check: made == NULL
