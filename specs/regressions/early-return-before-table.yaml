# fuzz: kernels
# symptom: crashed while building a program
# feature: constant memory
# feature: early return
# feature: if
# feature: vector
description: The one work-item that an early return leaves may index a constant table with its id.
rule: [clBuildProgram, "c:work-item-functions"]
requires: opencl >= 1.1
source: |
  constant uint4 table[2] = {(uint4)(1, 2, 3, 4), (uint4)(5, 6, 7, 8)};
  kernel void first(global uint8 *out, global const uint3 *in) {
    int id = get_global_id(0);
    if (id) return;
    out[0] = (uint8)(in[0], table[(uint)(int)get_global_id(0)], 9u);
  }
buffers:
  out: uint8[1] = 77
  in: uint3[1] = [10, 20, 30]
run: first(out, in)
global: 1
local: 1
expect:
  out: [10, 20, 30, 1, 2, 3, 4, 9]
