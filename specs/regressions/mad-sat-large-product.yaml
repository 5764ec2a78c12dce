# fuzz: kernels
# symptom: wrong data in `out10`
# feature: 64-bit integer
# feature: mad_sat
description: mad_sat of longs saturates when the product lies between 2^63 and 2^64.
rule: c:integer-functions
requires:
  - opencl_c >= 1.2
  - has(long)
  - device.max_work_group_size >= 3
source: |
  kernel void generated(global long *out10) {
    int id = get_global_id(0);
    out10[id] = mad_sat(7252321489069717428L, (long)id, 0L);
  }
buffers:
  out10: long[3] = 77
run: generated(out10)
global: 3
local: 3
expect:
  out10: [0, 7252321489069717428, 9223372036854775807]
