# fuzz: kernels
# symptom: wrong data in `out`
# feature: comparison
# feature: left shift
# feature: loop
description: >-
  All work-items read the same element in a loop, and get its value also after the first of them has left the loop.
rule: c:global-or-global
source: |
  kernel void poll(global int *out, global const int *limits, global const int *shared) {
    int id = get_global_id(0), seen = -1, step = 1;
    do {
      seen = shared[0];
      step <<= 1;
    } while (step < limits[id]);
    out[id] = seen;
  }
buffers:
  out: int[4] = 77
  limits: int[4] = 2 * i
  shared: int[1] = 40
run: poll(out, limits, shared)
global: 4
local: 4
expect:
  out: 40
