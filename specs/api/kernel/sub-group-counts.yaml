description: >-
  The work-group that a kernel reports for a count of sub-groups has that count, and one is reported wherever one
  exists. That holds for a kernel from a binary too, which drivers keep in another form.
rule: CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT
matrix:
  ROUTE: [source, binary]
via: ${ROUTE}
requires:
  - opencl >= 2.1
  - device.max_num_sub_groups > 0
  - has("__opencl_c_subgroups") || has("cl_khr_subgroups")
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  #ifdef cl_khr_subgroups
  #pragma OPENCL EXTENSION cl_khr_subgroups : enable
  #endif
  kernel void observe(global uint *out) {
    if (get_local_id(0) == 0) out[0] = get_num_sub_groups(), out[1] = get_max_sub_group_size();
  }
buffers:
  out: uint[2]
steps:
  - call: observe = clCreateKernel(program, "observe")
    let: {widest: "min(observe.work_group_size, device.max_work_item_sizes[0])"}
  - for: items in [min(64, widest), widest]
    steps:
      - run: observe(out)
        global: items
        local: items
        let: {groups: "result(out)[0]", size: "result(out)[1]"}
      # This launch shows that the count can be had without a partial sub-group.
      - when: groups * size == items
        steps:
          - call: >-
              shape = clGetKernelSubGroupInfo(observe, device, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT,
              input_value = size_t(groups), param_value_size = 3 * sizeof(size_t))
            check: shape[0] > 0 && shape[1] == 1 && shape[2] == 1
          - write: {out: poison}
            run: observe(out)
            global: shape[0]
            local: shape[0]
            expect: {out: "[groups, shape[0] / groups]"}
