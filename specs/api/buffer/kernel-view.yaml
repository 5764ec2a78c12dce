description: >-
  Wherever a buffer is stored, a kernel sees what the host's commands wrote, and they see what the kernel wrote.
rule: [memory-flags-table, accessing-mapped-regions]
requires: opencl >= 1.2
source: kernel void negate(global int *x) { x[get_global_id(0)] *= -1; }
matrix:
  STORAGE: [CL_MEM_READ_WRITE, CL_MEM_ALLOC_HOST_PTR, CL_MEM_USE_HOST_PTR, CL_MEM_COPY_HOST_PTR]
buffers:
  data: int[64] = i with STORAGE
steps:
  - &negate
    run: negate(data)
    global: 64
  - call: mapped = clEnqueueMapBuffer(queue, data, offset = 4 * 8, size = 4 * 16)
    expect: {mapped: -(8 + i)}
  - write: {mapped: 100}
    call: clEnqueueUnmapMemObject(queue, data, mapped)
  - call: clEnqueueFillBuffer(queue, data, int(200), offset = 4 * 48)
  - <<: *negate
    expect:
      data: if(i >= 48, -200, if(i >= 8 && i < 24, -100, i))
