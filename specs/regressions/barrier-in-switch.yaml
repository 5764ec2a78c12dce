# fuzz: kernels
# symptom: crashed
# feature: argument by value
# feature: barrier
# feature: barrier in a branch
# feature: break
# feature: switch
description: One case of a switch may hold a barrier, if the whole group takes it.
rule: c:synchronization-functions
source: |
  kernel void choose(global uint *out, int which) {
    uint value = 1;
    switch (which) {
      case 1: value = 257; break;
      case 0: barrier(CLK_GLOBAL_MEM_FENCE);
    }
    out[0] = value;
  }
buffers:
  out: uint[1] = 77
run: choose(out, int(0))
global: 1
local: 1
expect:
  out: 1
