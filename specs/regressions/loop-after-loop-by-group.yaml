# fuzz: kernels
# symptom: wrong data in `out`
# feature: addition
# feature: atomic function
# feature: bitwise and
# feature: comparison
# feature: loop
# feature: pointer
# feature: right shift
description: Every work-item runs a loop that follows one whose trip count is the group's number.
rule: c:the-opencl-c-programming-language
requires:
  - opencl >= 1.1
  - device.max_work_group_size >= 2
source: |
  kernel void loops(global uint *least, global int *out) {
    int id = get_global_id(0), group = get_group_id(0);
    int trips = 0;
    while (trips != group) {
      atomic_min(&least[id], 0u);
      trips++;
    }
    for (int bits = (trips + 1) & 7; bits; bits >>= 1) out[id] = 0;
  }
buffers:
  least: uint[4] = 5
  out: int[4] = 77
run: loops(least, out)
global: 4
local: 2
expect:
  least: [5, 5, 0, 0]
  out: 0
