# fuzz: kernels
# symptom: wrong data in `out`
# feature: max
# feature: vector
description: max compares each lane of a vector with a scalar second operand.
rule: c:integer-functions
source: |
  kernel void floors(global int2 *out) { *out = max((int2)(-30, -20), -25); }
buffers:
  out: int2[1]
run: floors(out)
expect:
  out: [-25, -20]
