# fuzz: kernels
# symptom: wrong data in `out81`
# feature: argument by value
# feature: float
# feature: negation
# feature: step
description: The negation of a zero that step gives is -0.
rule: [c:operators-unary, c:common-functions]
requires:
  - opencl_c >= 1.2
  - device.profile == "FULL_PROFILE"
source: |
  kernel void generated(global float *out81, float arg85) {
    out81[0] = -step(arg85, 9.640625f);
  }
buffers:
  out81: float[1] = 77.0
run: generated(out81, float(105.125))
global: 1
local: 1
expect:
  out81: -0.0
