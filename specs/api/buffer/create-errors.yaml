description: >-
  A buffer with a wrong context, size, set of flags, host pointer or property is refused, and NULL is returned.
rule: ${CREATE}
matrix:
  CREATE, SINCE: {plain: [clCreateBuffer, 1.2], properties: [clCreateBufferWithProperties, 3.0]}
requires: opencl >= SINCE
host:
  initial: uchar[64] = i
check: made == NULL

cases:
  - name: no context
    call: made = ${CREATE}(context = NULL, size = 64)
    error: CL_INVALID_CONTEXT

  - name: empty
    call: made = ${CREATE}(size = 0)
    error: CL_INVALID_BUFFER_SIZE

  - name: larger than the device allows
    call: made = ${CREATE}(size = device.max_mem_alloc_size + 1)
    error: CL_INVALID_BUFFER_SIZE

  - name: flags that exclude each other
    matrix:
      FLAGS:
        both and read: CL_MEM_READ_WRITE | CL_MEM_READ_ONLY
        both and write: CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY
        read and write: CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY
        host read and write: CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY
        host read and none: CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS
        host write and none: CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS
    call: made = ${CREATE}(flags = FLAGS, size = 64)
    error: CL_INVALID_VALUE

  - name: the host's memory and other memory
    matrix:
      OTHER: {allocated: CL_MEM_ALLOC_HOST_PTR, copied: CL_MEM_COPY_HOST_PTR}
    call: made = ${CREATE}(flags = CL_MEM_USE_HOST_PTR | OTHER, host_ptr = initial)
    error: CL_INVALID_VALUE

  - name: an unknown flag
    call: made = ${CREATE}(flags = 1 << 62, size = 64)
    error: CL_INVALID_VALUE

  - name: a flag without its host pointer
    matrix:
      FLAG: {used: CL_MEM_USE_HOST_PTR, copied: CL_MEM_COPY_HOST_PTR}
    call: made = ${CREATE}(flags = FLAG, size = 64, host_ptr = NULL)
    error: CL_INVALID_HOST_PTR

  - name: a host pointer without its flag
    matrix:
      FLAG: {no storage: CL_MEM_READ_WRITE, allocated: CL_MEM_ALLOC_HOST_PTR}
    call: made = ${CREATE}(flags = FLAG, host_ptr = initial)
    error: CL_INVALID_HOST_PTR

  - name: an unknown property
    where: SINCE >= 3.0
    call: made = ${CREATE}(properties = [0x7FFF, 1], size = 64)
    error: CL_INVALID_PROPERTY
