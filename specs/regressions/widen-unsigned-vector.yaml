# fuzz: kernels
# symptom: wrong data in `out56`
# feature: 64-bit integer
# feature: left shift
# feature: vector
description: A vector of uints that is converted to longs keeps its values, also when it is then shifted.
rule: c:explicit-conversions
requires:
  - opencl_c >= 1.2
  - has(long)
  - device.max_work_group_size >= 2
source: |
  kernel void generated(global ulong2 *out56, global const uint2 *data59) {
    int id = get_global_id(0);
    out56[id] = convert_ulong2(convert_long2(data59[id])) << 29UL;
  }
buffers:
  out56: ulong2[2] = 77
  data59: uint2[2] = [0, 0, 1, 4294967286]
run: generated(out56, data59)
global: 2
local: 2
expect:
  out56: [0, 0, 536870912, 2305843003844984832]
