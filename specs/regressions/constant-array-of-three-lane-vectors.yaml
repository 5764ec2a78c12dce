# fuzz: kernels
# symptom: wrong data in `out43`
# feature: constant memory
# feature: vector
description: The elements of a constant table of three-lane vectors lie four lanes apart.
rule: c:alignment-of-types
requires:
  - opencl_c >= 1.2
  - device.max_work_group_size >= 2
source: |
  constant int3 table5[2] = {(int3)(1877, 397, 2398), (int3)(-797, -2148, 27)};
  kernel void generated(global const uint *data42, global int3 *out43) {
    int id = get_global_id(0);
    out43[id] = table5[data42[id]];
  }
buffers:
  data42: uint[2] = [0, 1]
  out43: int3[2] = 77
run: generated(data42, out43)
global: 2
local: 2
expect:
  out43: [1877, 397, 2398, -797, -2148, 27]
