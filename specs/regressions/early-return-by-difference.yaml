# fuzz: kernels
# symptom: crashed while building a program
# feature: early return
# feature: if
# feature: multiplication
# feature: subtraction
description: A kernel may let only the work-item go on whose global id is the number of its group.
rule: [clBuildProgram, "c:work-item-functions"]
source: |
  kernel void first(global int *out, global const int *in) {
    int id = get_global_id(0), group = get_group_id(0);
    if (group - id) return;
    out[0] = (int)get_global_id(0) * in[id];
  }
buffers:
  out: int[1] = 77
  in: int[4] = 1 + i
run: first(out, in)
global: 4
local: 4
expect:
  out: 0
