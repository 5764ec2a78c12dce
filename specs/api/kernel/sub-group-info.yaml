description: clGetKernelSubGroupInfo foretells the sub-groups that a launch really has.
rule: clGetKernelSubGroupInfo
requires: opencl >= 2.1
source: |
  #if defined(__opencl_c_subgroups) || defined(cl_khr_subgroups)
  kernel void observe(global uint *out) {
    if (get_local_linear_id() == 0) { out[0] = get_max_sub_group_size(); out[1] = get_num_sub_groups(); }
  }
  #else
  kernel void observe(global uint *out) {}
  #endif
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
let:
  supported: device.max_num_sub_groups > 0
  one_group: '[size_t(8)]'
setup:
  - call: observe = clCreateKernel(program, "observe")
cases:
  - name: the size and the count for a work-group
    rule: [CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE]
    requires: supported
    matrix:
      X, Y: [[32, 1], [6, 5]]
    buffers:
      out: uint[2]
    steps:
      - requires: X * Y <= observe.work_group_size
        call: >-
          size = clGetKernelSubGroupInfo(observe, device, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE,
          input_value = [size_t(X), size_t(Y)])
      - call: >-
          groups = clGetKernelSubGroupInfo(observe, device, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE,
          input_value = [size_t(X), size_t(Y)])
      - run: observe(out)
        global: [X, Y]
        local: [X, Y]
        expect:
          out: [size, groups]

  - name: the work-group for a count
    rule: CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT
    requires: supported
    buffers:
      out: uint[2]
    steps:
      - call: >-
          shape = clGetKernelSubGroupInfo(observe, device, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT,
          input_value = size_t(1), param_value_size = 3 * sizeof(size_t))
        check: shape[0] > 0 && shape[1] == 1 && shape[2] == 1
      - run: observe(out)
        global: shape[0]
        local: shape[0]
        expect:
          out[1]: 1

  - name: no work-group for too large a count
    rule: CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT
    requires: supported
    call: >-
      shape = clGetKernelSubGroupInfo(observe, device, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT,
      input_value = size_t(device.max_work_group_size + 1), param_value_size = 2 * sizeof(size_t))
    check: shape == [0, 0]

  - name: the most sub-groups
    rule: CL_KERNEL_MAX_NUM_SUB_GROUPS
    requires: supported
    call: most = clGetKernelSubGroupInfo(observe, device, CL_KERNEL_MAX_NUM_SUB_GROUPS)
    check: most >= 1 && most <= device.max_num_sub_groups

  - name: a source requires no count
    rule: CL_KERNEL_COMPILE_NUM_SUB_GROUPS
    requires: supported
    call: required = clGetKernelSubGroupInfo(observe, NULL, CL_KERNEL_COMPILE_NUM_SUB_GROUPS)
    check: required == 0

  - name: a device without sub-groups refuses
    requires: not supported
    call: clGetKernelSubGroupInfo(observe, device, CL_KERNEL_MAX_NUM_SUB_GROUPS)
    error: CL_INVALID_OPERATION

  - name: a bad name, input or room
    requires:
      - supported
      # OpenCL 3.0 names the error for this query's input.
      - opencl >= 3.0 || INPUT_SIZE == sizeof(size_t) && "${INPUT}" != "NULL"
    matrix:
      QUERY, INPUT_SIZE, INPUT, ROOM:
        an unknown name: [CL_KERNEL_NUM_ARGS, sizeof(size_t), one_group, sizeof(size_t)]
        no input: [CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, sizeof(size_t), 'NULL', sizeof(size_t)]
        a wrong input size: [CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, 3, one_group, sizeof(size_t)]
        too little room: [CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, sizeof(size_t), one_group, 3]
    call: clGetKernelSubGroupInfo(observe, device, QUERY, INPUT_SIZE, INPUT, ROOM)
    error: CL_INVALID_VALUE

  - name: a NULL kernel
    call: clGetKernelSubGroupInfo(NULL, device, CL_KERNEL_MAX_NUM_SUB_GROUPS)
    error: [CL_INVALID_KERNEL, 'if(supported, CL_INVALID_KERNEL, CL_INVALID_OPERATION)']
