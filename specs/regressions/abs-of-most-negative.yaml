# fuzz: kernels
# symptom: wrong data in `out`
# feature: abs
# feature: addition
# feature: vector
description: >-
  abs gives an unsigned result, so that of INT_MIN has its top bit set, and an addition carries out of that bit.
rule: c:integer-functions
source: |
  kernel void lift(global uint4 *out, global const int4 *in) { *out = abs(*in) + 0x80000000u; }
buffers:
  out: uint4[1] = 77
  in: int4[1] = [-2147483648, -1, 0, 5]
run: lift(out, in)
expect:
  out: [0, 0x80000001, 0x80000000, 0x80000005]
