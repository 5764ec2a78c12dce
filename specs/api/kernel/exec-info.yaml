description: clSetKernelExecInfo names the shared virtual memory that a kernel reaches without an argument.
rule: clSetKernelExecInfo
requires: opencl >= 2.0
source: |
  typedef struct { global int *target; } Link;
  kernel void attach(global Link *link, global int *target) { link->target = target; }
  kernel void follow(global Link *link) { link->target[get_global_id(0)] += 100; }
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
let:
  has_svm: device.svm_capabilities != 0
  has_system_svm: (device.svm_capabilities & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM) != 0
setup:
  - call: follow = clCreateKernel(program, "follow")
cases:
  - name: a kernel follows a pointer to what was named
    rule: CL_KERNEL_EXEC_INFO_SVM_PTRS
    matrix:
      POINTER: {its start: target, its middle: 'address(target[3])'}
    svm:
      link: size_t[1]
      target: int[8] = i
    steps:
      - run: attach(link, target)
      - call: clSetKernelExecInfo(follow, CL_KERNEL_EXEC_INFO_SVM_PTRS, param_value = [POINTER])
      - run: follow(link)
        global: 8
        expect:
          target: 100 + i

  - name: system memory can be declined
    requires: has_svm
    call: clSetKernelExecInfo(follow, CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, param_value = cl_bool(0))

  - name: system memory can be asked for only where there is any
    call: clSetKernelExecInfo(follow, CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, param_value = cl_bool(1))
    error: if(has_system_svm, CL_SUCCESS, CL_INVALID_OPERATION)

  - name: a device without shared virtual memory refuses pointers
    requires: not has_svm
    call: clSetKernelExecInfo(follow, CL_KERNEL_EXEC_INFO_SVM_PTRS, param_value = [NULL])
    error: CL_INVALID_OPERATION

  - name: a bad name, size or value
    requires: has_svm
    matrix:
      NAME, SIZE, VALUE:
        an unknown name: [CL_KERNEL_NUM_ARGS, 4, cl_bool(0)]
        a wrong size: [CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, 1, cl_bool(0)]
        no truth value: [CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, 4, 'NULL']
        no pointers: [CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof(size_t), 'NULL']
    call: clSetKernelExecInfo(follow, NAME, SIZE, VALUE)
    error: CL_INVALID_VALUE

  - name: a NULL kernel
    call: clSetKernelExecInfo(NULL, CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, param_value = cl_bool(0))
    error: [CL_INVALID_KERNEL, 'if(has_svm, CL_INVALID_KERNEL, CL_INVALID_OPERATION)']
