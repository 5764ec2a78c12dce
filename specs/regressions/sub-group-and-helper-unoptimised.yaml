# fuzz: kernels
# symptom: clWaitForEvents returned CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
# feature: -cl-opt-disable
# feature: barrier
# feature: function
# feature: size of the range
# feature: sub-group function
description: >-
  Unoptimised, a kernel may use sub-groups and a barrier, and call a function that asks for the size of the group.
rule: [c:sub-group-functions, c:work-item-functions]
requires:
  - has("cl_khr_subgroups") || has("__opencl_c_subgroups")
  - has("CL2.0") || has("CL3.0")
options: -cl-opt-disable -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  #ifdef cl_khr_subgroups
  #pragma OPENCL EXTENSION cl_khr_subgroups : enable
  #endif
  uint plus_size(uint x) { return x + get_local_size(0); }
  kernel void scan(global uint *out) {
    uint id = get_global_id(0);
    uint own = sub_group_scan_inclusive_add(id) - sub_group_scan_exclusive_add(id);
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[id] = plus_size(own);
  }
buffers:
  out: uint[8] = 77
run: scan(out)
global: 8
local: 4
expect:
  out: i + 4
