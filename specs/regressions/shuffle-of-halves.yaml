# fuzz: kernels
# symptom: clBuildProgram returned CL_BUILD_PROGRAM_FAILURE
# feature: half
# feature: shuffle2
description: shuffle2 takes vectors of halves on a device that has them.
rule: c:miscellaneous-vector-functions
requires: [opencl >= 1.1, has(half)]
source: |
  #pragma OPENCL EXTENSION cl_khr_fp16 : enable
  kernel void pick(global half2 *out, ushort2 mask) { *out = shuffle2((half2)(1, 2), (half2)(3, 4), mask); }
buffers:
  out: half2[1]
run: pick(out, ushort2(3, 0))
expect:
  out: half2(4, 1)
