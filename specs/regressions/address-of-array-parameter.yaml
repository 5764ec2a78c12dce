# fuzz: kernels
# symptom: clBuildProgram returned CL_BUILD_PROGRAM_FAILURE
# feature: array parameter
# feature: function
# feature: pointer
description: A parameter that is written as an array is a pointer in private memory, and has an address.
rule: c:addr-spaces-inference
requires:
  - opencl_c >= 1.2
source: |
  void helper0(private int v5[]) {
    private int *private *v9 = &v5;
    **v9 = -10;
  }
  kernel void generated(global int *out17) {
    int v3 = 27;
    helper0(&v3);
    out17[0] = -65535;
  }
buffers:
  out17: int[1] = 77
run: generated(out17)
global: 1
local: 1
expect:
  out17: -65535
