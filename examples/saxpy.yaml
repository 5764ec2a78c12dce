# yaml-language-server: $schema=../schema/spec.json
description: y = a * x + y, to one ulp.
source: |
  kernel void saxpy(float a, global const float *x, global float *y) {
    size_t i = get_global_id(0);
    y[i] = fma(a, x[i], y[i]);
  }
buffers:
  x: float[1024] = random(-1, 1)
  y: float[1024] = i
run: saxpy(float(2), x, y)
global: 1024
expect:
  y: 2 * x[i] + y[i] within 1 ulp
