# fuzz: kernels
# symptom: wrong data in `out68`
# feature: 16-bit integer
# feature: argument by value
# feature: clamp
# feature: comparison
description: A short that is clamped to its lower bound does not equal its upper one.
rule: c:integer-functions
requires:
  - opencl_c >= 1.2
source: |
  kernel void generated(global int *out68, short arg70) {
    out68[0] = clamp(arg70, (short)-48, (short)-38) == (short)-38;
  }
buffers:
  out68: int[1] = 77
run: generated(out68, short(-16384))
global: 1
local: 1
expect:
  out68: 0
