description: A size of zero with a NULL value names no shared virtual memory, and the kernel still runs.
rule: CL_KERNEL_EXEC_INFO_SVM_PTRS
matrix:
  IS_REPLACING: {at first: false, after a pointer: true}
source: |
  kernel void add(global int *x) { x[get_global_id(0)] += 100; }
svm:
  x: int[4] = i
  unused: int[4] = 7
steps:
  - call: add = clCreateKernel(program, "add")
  - when: IS_REPLACING
    call: clSetKernelExecInfo(add, CL_KERNEL_EXEC_INFO_SVM_PTRS, param_value = [unused])
  - call: clSetKernelExecInfo(add, CL_KERNEL_EXEC_INFO_SVM_PTRS, 0, NULL)
  - run: add(x)
    global: 4
    expect: {x: 100 + i, unused: 7}
cases:
  - name: since OpenCL 3.1
    requires: opencl >= 3.1
  - name: before OpenCL 3.1
    description: Until a late revision of OpenCL 3.0, any NULL value was an error.
    tags: [advisory]
    requires: opencl >= 2.0 && opencl < 3.1
