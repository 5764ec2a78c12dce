# fuzz: api
# symptom: clEnqueueFillBuffer returned CL_MISALIGNED_SUB_BUFFER_OFFSET
# feature: clCreateBuffer from an unaligned pointer
# feature: clCreateSubBuffer
# feature: clEnqueueFillBuffer
description: >-
  It is a sub-buffer's origin that must be aligned, not the host's pointer behind it, so a sub-buffer at 0 can be
  filled.
rule: [clEnqueueFillBuffer, clCreateSubBuffer]
requires: opencl >= 1.2
host:
  storage: uchar[17] = i
steps:
  - call: parent = clCreateBuffer(flags = CL_MEM_USE_HOST_PTR, size = 16, host_ptr = address(storage[1]))
  - call: part = clCreateSubBuffer(parent, buffer_create_info = cl_buffer_region(origin = 0, size = 8))
  - call: clEnqueueFillBuffer(queue, part, uchar(99))
    expect:
      parent: if(i < 8, 99, i + 1)
