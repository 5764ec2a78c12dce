# fuzz: kernels
# symptom: wrong data in `out`
# feature: mad_sat
description: >-
  mad_sat of a uint saturates when only the addition overflows, also where work-items become the lanes of a vector.
rule: c:integer-functions
source: |
  kernel void accumulate(global uint *out, global const uint *x, global const uint *y) {
    int id = get_global_id(0);
    out[id] = mad_sat(x[id], y[id], 0xa3400000u);
  }
buffers:
  out: uint[16] = 77
  x: uint[16] = 3
  y: uint[16] = 0x08000000 * i
run: accumulate(out, x, y)
global: 16
local: 16
expect:
  out: min(x[i] * y[i] + 0xa3400000, 0xffffffff)
