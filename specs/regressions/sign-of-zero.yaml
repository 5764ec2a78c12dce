# fuzz: kernels
# symptom: wrong data in `out`
# feature: sign
description: The sign of a zero is that zero.
rule: c:common-functions
source: |
  kernel void signs(global uint4 *out, global const float4 *in) { *out = as_uint4(sign(*in)); }
buffers:
  out: uint4[1]
  in: float4[1] = [-2.0, 0.0, -0.0, 2.0]
run: signs(out, in)
expect:
  out: [0xbf800000, 0, 0x80000000, 0x3f800000]
