# fuzz: kernels
# symptom: wrong data in `out`
# feature: barrier
# feature: negation
description: Each work-item still has its own negated real after a barrier.
rule: [c:operators-unary, c:synchronization-functions]
matrix:
  T: [half, float, double]
requires: has(T)
source: |
  #ifdef cl_khr_fp16
  #pragma OPENCL EXTENSION cl_khr_fp16 : enable
  #endif
  kernel void negate(global ${T} *out, global const ${T} *in) {
    int id = get_global_id(0);
    ${T} value = -in[id];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = value;
  }
buffers:
  out: T[17] = 77
  in: T[17] = 1 + i
run: negate(out, in)
global: 17
local: 17
expect:
  out: -in[i]
