# fuzz: kernels
# symptom: wrong data in `out24`
# feature: argument by value
# feature: conditional operator
# feature: restrict
# feature: store to an input
description: A choice between elements of two restricted buffers sees what the work-item has just stored in one.
rule: c:operators-ternary-selection
requires:
  - opencl_c >= 1.2
source: |
  kernel void generated(global int *restrict data0, global const int *restrict data19, global int *restrict out24,
                        int arg40) {
    data0[0] = 47;
    out24[0] = arg40 ? data0[0] : data19[1];
  }
buffers:
  data0: int[1] = 7
  data19: int[1] = 255
  out24: int[1] = 77
run: generated(data0, data19, out24, int(1))
global: 1
local: 1
expect:
  data0: 47
  out24: 47
