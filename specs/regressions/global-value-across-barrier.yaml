# fuzz: kernels
# symptom: wrong data in `out`
# feature: barrier
# feature: store to an input
description: >-
  A value that was read from a buffer stays as it is across a barrier, though its work-item has written over its source.
rule: c:synchronization-functions
source: |
  kernel void replace(global int *out, global int *data, global const int *from, global const int *to) {
    int id = get_global_id(0);
    int kept = data[from[id]];
    data[to[id]] = -1;
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[id] = kept;
  }
buffers:
  out: int[9] = 77
  data: int[9] = 10 + i
  from: int[9] = i
  to: int[9] = i
run: replace(out, data, from, to)
global: 9
local: 9
expect:
  out: 10 + i
  data: -1
