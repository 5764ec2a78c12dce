# fuzz: kernels
# symptom: clWaitForEvents returned the unknown status -9999
# feature: argument by value
# feature: packed struct
description: An array in a private packed struct can be read at a run-time index.
rule: c:specifying-attributes-of-types
requires:
  - opencl_c >= 1.2
source: |
  typedef struct __attribute__((packed)) { uint f0; int f1[3]; } S1;
  kernel void generated(global int *out108, uint arg111) {
    S1 v87 = {28u};
    out108[0] = v87.f1[arg111];
  }
buffers:
  out108: int[1] = 77
run: generated(out108, uint(0))
global: 1
local: 1
expect:
  out108: 0
