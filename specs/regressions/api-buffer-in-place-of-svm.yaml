description: An argument that was a pointer to shared memory in one launch can be a sub-buffer in the next.
rule: clSetKernelArg
requires: opencl >= 2.0 && device.svm_capabilities != 0
source: |
  kernel void put(global int *to) { *to = 1; }
buffers:
  whole: int[4] = 0
steps:
  - call: put = clCreateKernel(program, "put")
  - call: shared = clSVMAlloc(flags = CL_MEM_READ_WRITE, size = 16)
  - call: part = clCreateSubBuffer(whole, buffer_create_info = cl_buffer_region(origin = 0, size = 8))
  - call: clSetKernelArgSVMPointer(put, 0, shared)
  - call: clEnqueueNDRangeKernel(queue, put, global_work_size = [1])
  - call: clSetKernelArg(put, 0, arg_value = part)
  - call: clEnqueueNDRangeKernel(queue, put, global_work_size = [1])
  - call: clFinish(queue)
    expect: {whole: [1, 0, 0, 0]}
