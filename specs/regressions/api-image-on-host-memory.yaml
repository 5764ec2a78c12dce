# fuzz: api
# symptom: clCreateImage returned CL_INVALID_OPERATION
# feature: CL_MEM_OBJECT_IMAGE1D_BUFFER
# feature: clCreateBuffer CL_MEM_USE_HOST_PTR
description: An image can be made from a buffer that lives in the host's memory.
rule: [clCreateImage, image-descriptor]
requires: [opencl >= 1.2, device.image_support]
buffers:
  data: uchar4[16] = random() with CL_MEM_USE_HOST_PTR
call: >-
  picture = clCreateImage(context, 0, cl_image_format(CL_RGBA, CL_UNSIGNED_INT8),
  cl_image_desc(CL_MEM_OBJECT_IMAGE1D_BUFFER, 16, buffer = data))
expect: {picture: data}
