# fuzz: kernels
# symptom: wrong data in `out`
# feature: argument by value
# feature: barrier
# feature: barrier in a branch
# feature: if
description: Every work-item makes a store that stands beside a barrier which the whole group passes by.
rule: c:synchronization-functions
requires: device.max_work_group_size >= 2
source: |
  kernel void store(global int *out, int outer, int inner) {
    int id = get_global_id(0);
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (outer) {
      if (inner) barrier(CLK_LOCAL_MEM_FENCE);
      out[id] = 0;
    }
  }
buffers:
  out: int[2] = 77
run: store(out, int(1), int(0))
global: 2
local: 2
expect:
  out: 0
