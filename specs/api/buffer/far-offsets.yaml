description: Offsets that need more than 31 or 32 bits reach their own bytes, and not those at the start of the buffer.
rule: [clEnqueueFillBuffer, clEnqueueWriteBuffer, clEnqueueCopyBuffer, clEnqueueReadBuffer, clEnqueueMapBuffer]
tags: [slow]
matrix:
  FAR: [1 << 31, 1 << 32]
requires: [opencl >= 1.2, device.max_mem_alloc_size >= FAR + 64]
host:
  near: uchar[64] = random()
  far: uchar[16] = random()
  got: uchar[64]
setup:
  - call: huge = clCreateBuffer(size = FAR + 64, errcode_ret = &status)
    error: [CL_SUCCESS, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_HOST_MEMORY, CL_OUT_OF_RESOURCES]
  - requires: status == CL_SUCCESS
    call: clEnqueueWriteBuffer(queue, huge, ptr = near)
steps:
  - call: clEnqueueFillBuffer(queue, huge, uchar(9), offset = FAR)
  - call: clEnqueueWriteBuffer(queue, huge, offset = FAR, ptr = far)
  - call: clEnqueueCopyBuffer(queue, huge, huge, src_offset = FAR, dst_offset = FAR + 32, size = 16)
  - call: clEnqueueReadBuffer(queue, huge, offset = FAR, ptr = got)
    expect:
      got: if(i % 32 < 16, far[i % 32], 9)
  - call: mapped = clEnqueueMapBuffer(queue, huge, map_flags = CL_MAP_READ, offset = FAR, size = 16)
    expect: {mapped: far}
  - call: clEnqueueReadBuffer(queue, huge, ptr = got)
    expect: {got: near}
