description: A buffer with CL_MEM_USE_HOST_PTR on shared memory has that memory as its storage, and says so.
rule: clCreateBuffer
requires: opencl >= 2.0
svm:
  shared: int[1024] = random()
setup:
  - call: data = clCreateBuffer(flags = CL_MEM_USE_HOST_PTR, host_ptr = shared)

cases:
  - name: shares the bytes
    steps:
      - expect: {data: shared}
      - call: clEnqueueFillBuffer(queue, data, int(7), offset = 4 * 1000)
        expect:
          shared: if(i >= 1000, 7, shared[i])

  - name: its mapping is the shared memory
    rule: [clCreateBuffer, clEnqueueMapBuffer]
    steps:
      - call: mapped = clEnqueueMapBuffer(queue, data, offset = 4 * 5, size = 4 * 9)
        check: address(mapped[0]) == address(shared[5])
      - write: {mapped: -1}
        call: clEnqueueUnmapMemObject(queue, data, mapped)
        expect:
          shared: if(i >= 5 && i < 14, -1, shared[i])

  - name: leaves the memory allocated
    rule: clSVMFree
    call: clReleaseMemObject(data)
    expect: {shared: shared}

  - name: says so
    rule: CL_MEM_USES_SVM_POINTER
    check: [data.uses_svm_pointer, "data.host_ptr == address(shared[0])"]

  - name: its sub-buffer says so
    rule: CL_MEM_USES_SVM_POINTER
    call: part = clCreateSubBuffer(data, buffer_create_info = cl_buffer_region(size = 16))
    check: part.uses_svm_pointer

  - name: a copy does not
    rule: CL_MEM_USES_SVM_POINTER
    svm: {other: "int[4] = i"}
    call: copy = clCreateBuffer(flags = CL_MEM_COPY_HOST_PTR, host_ptr = other)
    check: not copy.uses_svm_pointer

  - name: larger than the allocation
    requires: opencl >= 3.0
    svm: {other: "int[4] = i"}
    call: clCreateBuffer(flags = CL_MEM_USE_HOST_PTR, size = 20, host_ptr = other)
    error: CL_INVALID_BUFFER_SIZE
