description: >-
  A sub-buffer is an aligned range inside a plain buffer. It inherits the flags that it leaves out, and may only narrow
  the others.
rule: clCreateSubBuffer
requires: opencl >= 1.2
let:
  alignment: device.mem_base_addr_align / 8
  region: cl_buffer_region(origin = 0, size = 16)
buffers:
  parent: uchar[4 * alignment] = random()

cases:
  - name: up to the last byte
    call: >-
      part = clCreateSubBuffer(parent, buffer_create_info = cl_buffer_region(origin = alignment, size = 3 * alignment))
    expect: {part: "parent[alignment + i]"}

  - name: inherits flags
    rule: [clCreateSubBuffer, CL_MEM_FLAGS]
    matrix:
      FLAGS:
        - CL_MEM_READ_ONLY | CL_MEM_HOST_WRITE_ONLY
        - CL_MEM_WRITE_ONLY | CL_MEM_HOST_READ_ONLY
        - CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS
        - CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR
        - CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR
        - CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR
    buffers: &flagged
      parent: uchar[64] = i with FLAGS
    call: part = clCreateSubBuffer(parent, 0, buffer_create_info = region)
    expect: {part: i}
    check: part.flags == FLAGS

  - name: narrows flags
    rule: [clCreateSubBuffer, CL_MEM_FLAGS]
    matrix:
      FLAGS, OWN:
        to reading: [CL_MEM_READ_WRITE, CL_MEM_READ_ONLY | CL_MEM_HOST_READ_ONLY]
        to writing: [CL_MEM_READ_WRITE, CL_MEM_WRITE_ONLY | CL_MEM_HOST_WRITE_ONLY]
        to no host access: [CL_MEM_READ_ONLY | CL_MEM_HOST_READ_ONLY, CL_MEM_READ_ONLY | CL_MEM_HOST_NO_ACCESS]
    buffers: *flagged
    call: part = clCreateSubBuffer(parent, OWN, buffer_create_info = region)
    check: part.flags == OWN

  - name: a limit on the host binds
    matrix:
      FLAGS, OWN:
        inherited: [CL_MEM_HOST_WRITE_ONLY, 0]
        its own: [CL_MEM_READ_WRITE, CL_MEM_HOST_WRITE_ONLY]
    buffers: *flagged
    steps:
      - call: part = clCreateSubBuffer(parent, OWN, buffer_create_info = region)
      - call: clEnqueueReadBuffer(queue, part)
        error: CL_INVALID_OPERATION

  - name: may not widen flags
    matrix:
      FLAGS, OWN:
        write to both: [CL_MEM_WRITE_ONLY, CL_MEM_READ_WRITE]
        write to read: [CL_MEM_WRITE_ONLY, CL_MEM_READ_ONLY]
        read to both: [CL_MEM_READ_ONLY, CL_MEM_READ_WRITE]
        read to write: [CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY]
        host write to read: [CL_MEM_HOST_WRITE_ONLY, CL_MEM_HOST_READ_ONLY]
        host read to write: [CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY]
        host none to read: [CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_READ_ONLY]
        host none to write: [CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_WRITE_ONLY]
    buffers: *flagged
    call: clCreateSubBuffer(parent, OWN, buffer_create_info = region)
    error: CL_INVALID_VALUE

  - name: may not choose its storage
    matrix:
      OWN: [CL_MEM_USE_HOST_PTR, CL_MEM_ALLOC_HOST_PTR, CL_MEM_COPY_HOST_PTR]
    call: clCreateSubBuffer(parent, OWN, buffer_create_info = region)
    error: CL_INVALID_VALUE

  - name: no parent
    call: clCreateSubBuffer(NULL, buffer_create_info = region)
    error: CL_INVALID_MEM_OBJECT

  - name: of a sub-buffer
    steps:
      - call: part = clCreateSubBuffer(parent, buffer_create_info = region)
      - call: clCreateSubBuffer(part, buffer_create_info = region)
        error: CL_INVALID_MEM_OBJECT

  - name: of an image
    images:
      picture: uchar4[4][4] = 0 with CL_RGBA, CL_UNSIGNED_INT8
    call: clCreateSubBuffer(picture, buffer_create_info = region)
    error: CL_INVALID_MEM_OBJECT

  - name: an unknown kind
    call: clCreateSubBuffer(parent, buffer_create_type = 0x7FFF, buffer_create_info = region)
    error: CL_INVALID_VALUE

  - name: no region
    call: clCreateSubBuffer(parent, buffer_create_info = NULL)
    error: CL_INVALID_VALUE

  - name: past the end
    matrix:
      ORIGIN, SIZE: [[alignment, 3 * alignment + 1], [4 * alignment, 1], [size_t.max - alignment + 1, 2 * alignment]]
    call: clCreateSubBuffer(parent, buffer_create_info = cl_buffer_region(origin = ORIGIN, size = SIZE))
    error: CL_INVALID_VALUE

  - name: empty
    call: clCreateSubBuffer(parent, buffer_create_info = cl_buffer_region(origin = 0, size = 0))
    error: CL_INVALID_BUFFER_SIZE

  - name: misaligned
    matrix:
      ORIGIN: [1, alignment / 2]
    call: part = clCreateSubBuffer(parent, buffer_create_info = cl_buffer_region(origin = ORIGIN, size = 16))
    error: CL_MISALIGNED_SUB_BUFFER_OFFSET
    check: part == NULL
