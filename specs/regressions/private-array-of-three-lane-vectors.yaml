# fuzz: kernels
# symptom: wrong data in `out299`
# feature: private array
# feature: vector
description: The elements of an initialised private array of three-lane vectors lie four lanes apart.
rule: c:alignment-of-types
requires:
  - opencl_c >= 1.2
source: |
  kernel void generated(global uint3 *out299, global const int *data301) {
    int id = get_global_id(0);
    uint3 v39[16] = {(uint3)(82u), (uint3)(0xffffff80u, 32768u, 0xffff7fffu), (uint3)(22406u), (uint3)(7u)};
    out299[id] = v39[data301[id]];
  }
buffers:
  out299: uint3[2] = 77
  data301: int[2] = [0, 3]
run: generated(out299, data301)
global: 2
expect:
  out299: [82, 82, 82, 7, 7, 7]
