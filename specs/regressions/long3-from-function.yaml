# fuzz: kernels
# symptom: wrong data in `out`
# feature: 64-bit integer
# feature: function
# feature: vector
# feature: via spirv
description: A function in a SPIR-V module can return a converted vector of three longs.
rule: c:explicit-conversions
requires: [opencl >= 1.1, has(long)]
via: spirv
source: |
  long3 widened(void) { return convert_long3((uint3)(10, 20, 30)); }
  kernel void store(global long3 *out) {
    int id = get_global_id(0);
    long3 value = widened();
    out[id] = value;
  }
buffers:
  out: long3[16] = 77
run: store(out)
global: 16
local: 16
expect:
  out: long3(10, 20, 30)
