description: 16M floats from two random inputs, through fma, checked to one ulp.
source: |
  kernel void apply(global const float *a, global const float *b, global float *out) {
    size_t i = get_global_id(0);
    out[i] = fma(a[i], b[i], 1.0f);
  }
let:
  COUNT: 1 << 24
buffers:
  a: float[COUNT] = random(-1, 1)
  b: float[COUNT] = random(-1, 1)
  out: float[COUNT]
run: apply(a, b, out)
global: COUNT
expect:
  out: fma(a[i], b[i], 1) within 1 ulp
