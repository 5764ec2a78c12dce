# fuzz: api
# symptom: clEnqueueCopyBufferRect returned CL_INVALID_VALUE
# feature: clCreateSubBuffer
# feature: clCreateSubBuffer origin
# feature: clEnqueueCopyBufferRect
# feature: clEnqueueCopyBufferRect origin
# feature: clEnqueueCopyBufferRect slice_pitch
description: A rectangle may end at the last byte of a buffer, though a whole last slice would not fit.
rule: clEnqueueCopyBufferRect
requires:
  - opencl >= 1.2
  - device.mem_base_addr_align <= 4096
timeout: 20s
host:
  data1: uchar[3448] = (4 * i + 111) % 251
steps:
  - call: buffer1 = clCreateBuffer(flags = CL_MEM_COPY_HOST_PTR, size = 3448, host_ptr = data1)
  - call: part1 = clCreateSubBuffer(buffer1, buffer_create_info = cl_buffer_region(origin = 0, size = 8))
  - call: part2 = clCreateSubBuffer(buffer1, buffer_create_info = cl_buffer_region(origin = 512,
      size = 1485))
  - call: clEnqueueCopyBufferRect(queue, part2, part1, src_origin = [0, 0, 742], src_slice_pitch = 2,
      dst_origin = [5, 0, 2], region = [1, 1, 1])
  - call: clFinish(queue)
