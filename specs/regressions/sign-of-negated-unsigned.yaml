# fuzz: kernels
# symptom: wrong data in `out`
# feature: negation
# feature: right shift
description: The negation of an unsigned number wraps, so the one that has only its top bit set keeps that bit.
rule: [c:operators-unary, c:operators-shift]
source: |
  kernel void spread(global int *out, global const uint *in) {
    int id = get_global_id(0);
    out[id] = as_int(-in[id]) >> 31;
  }
buffers:
  out: int[32] = 77
  in: uint[32] = 0x20000000 * (i % 8)
run: spread(out, in)
global: 32
local: 16
expect:
  out: if(in[i] > 0 && in[i] <= 0x80000000, -1, 0)
