# fuzz: kernels
# symptom: wrong data in `out`
# feature: shuffle
# feature: vector
description: shuffle looks only at the low bits of its mask, also when the mask is a literal.
rule: c:miscellaneous-vector-functions
matrix:
  T: [uint, ulong]
requires: [opencl >= 1.1, has(T)]
source: |
  kernel void pick(global ${T}2 *out, global const ${T}2 *in) { *out = shuffle(*in, (${T}2)(3, 2)); }
buffers:
  out: vec(T, 2)[1] = 77
  in: vec(T, 2)[1] = [10, 20]
run: pick(out, in)
expect:
  out: [20, 10]
