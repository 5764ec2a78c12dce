# fuzz: kernels
# symptom: wrong data in `out`
# feature: logical not
# feature: vector
description: The logical not of a vector that was made from one zero is -1 in each lane.
rule: c:operators-logical-unary
source: |
  kernel void deny(global int2 *out) {
    int id = get_global_id(0);
    out[id] = !(int2)(id);
  }
buffers:
  out: int2[2] = 77
run: deny(out)
global: 2
expect:
  out: [-1, -1, 0, 0]
