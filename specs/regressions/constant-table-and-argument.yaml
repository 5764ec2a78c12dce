# fuzz: kernels
# symptom: clWaitForEvents returned the unknown status -9999
# feature: -cl-opt-disable
# feature: argument by value
# feature: constant memory
# feature: pointer
description: Unoptimised, a kernel may read both a constant table and a constant argument.
rule: c:constant-or-constant
requires:
  - opencl_c >= 1.2
options: -cl-opt-disable
source: |
  constant int table36[4] = {7, 1, 0, 7};
  kernel void generated(constant int *data0, global int *out104, uint arg108) {
    out104[0] = table36[2];
    int v50 = data0[3u];
    private int *v73 = &v50;
    *v73 = table36[arg108];
  }
buffers:
  data0: int[4] = [32767, 134217727, 2147483647, -256]
  out104: int[1] = 77
run: generated(data0, out104, uint(0))
global: 1
local: 1
expect:
  out104: 0
