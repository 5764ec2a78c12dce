description: sqrt of every float, checked to three ulp.
source: |
  kernel void root(global const float *x, global float *y) { y[get_global_id(0)] = sqrt(x[get_global_id(0)]); }
matrix:
  PART: 0..4096
let:
  COUNT: 1 << 20
buffers:
  x: float[COUNT] = as_float(uint(PART * COUNT + i))
  y: float[COUNT]
run: root(x, y)
global: COUNT
expect:
  y: sqrt(x[i]) within 3 ulp
