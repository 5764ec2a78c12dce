description: >-
  Sub-groups are counted within one work-group, however many the launch has. With a required size, a work-group that is
  smaller than it or no multiple of it has a last sub-group that is short, and collectives stop at its end.
rule: [c:table-subgroup-work-item-functions, _mapping_work_items_onto_an_nd_range]
requires:
  - has("cl_khr_subgroups") || has("__opencl_c_subgroups")
  - has("CL2.0") || has("CL3.0")
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  #ifdef cl_khr_subgroups
  #pragma OPENCL EXTENSION cl_khr_subgroups : enable
  #endif
  #if ${SIZE}
  __attribute__((intel_reqd_sub_group_size(${SIZE})))
  #endif
  kernel void look(global uint *place, global uint2 *size, global uint3 *shape) {
    size_t id = get_global_id(0);
    place[id] = get_sub_group_id() * get_max_sub_group_size() + get_sub_group_local_id();
    size[id] = (uint2)(get_sub_group_size(), sub_group_reduce_add(1u));
    shape[id] = (uint3)(get_max_sub_group_size(), get_num_sub_groups(), get_enqueued_num_sub_groups());
  }
buffers:
  place: uint[3][GROUP]
  size: uint2[3][GROUP]
  shape: uint3[3][GROUP]
procedures:
  look():
    - run: look(place, size, shape)
      global: 3 * GROUP
      local: GROUP
      let:
        largest: if(SIZE == 0, result(shape)[0][0].x, SIZE)
      expect:
        place[0]: j unordered
        place[1]: j unordered
        place[2]: j unordered
    - expect:
        size: min(largest, GROUP - result(place)[i][j] / largest * largest)
        shape: if(lane == 0, largest, (GROUP + largest - 1) / largest)
cases:
  - name: of any size
    let: {SIZE: 0, GROUP: "min(21, device.max_work_group_size)"}
    do: look()
  - name: of a required size
    rule: https://registry.khronos.org/OpenCL/extensions/intel/cl_intel_required_subgroup_size.html
    matrix:
      SIZE: [8, 32]
      GROUP: [5, 37]
    requires: has("cl_intel_required_subgroup_size")
    functions:
      offered_at(bytes, n): sum(bytes[n * sizeof(size_t) + at] << 8 * at for at in 0..4)
    steps:
      # This is CL_DEVICE_SUB_GROUP_SIZES_INTEL, which comes as bytes.
      - call: offered = clGetDeviceInfo(device, 0x4108)
      - requires: any(offered_at(offered, n) == SIZE for n in 0..len(offered) / sizeof(size_t))
      - do: look()
