# fuzz: kernels
# symptom: wrong data in `out`
# feature: barrier
# feature: local memory
description: >-
  A value that was read from local memory before a barrier stays as it is when that memory is written afterwards.
rule: c:synchronization-functions
source: |
  kernel void reuse(global int *out, global const int *from) {
    local int tile[16];
    int id = get_global_id(0);
    tile[id] = 10 + id;
    barrier(CLK_LOCAL_MEM_FENCE);
    int kept = tile[from[id]];
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[id] = -1;
    out[id] = kept;
  }
buffers:
  out: int[16] = 77
  from: int[16] = 15 - i
run: reuse(out, from)
global: 16
local: 16
expect:
  out: 10 + from[i]
