description: sqrt is within its bound for every one of the 2^32 floats, in 1024 parts.
tags: [slow]
matrix:
  PART: 0..1024
requires: (device.single_fp_config & CL_FP_INF_NAN) != 0
source: |
  kernel void sweep(global float *out, uint first) {
    out[get_global_id(0)] = sqrt(as_float(first + (uint)get_global_id(0)));
  }
let:
  COUNT: 1 << 22
  bound: if(device.profile == "EMBEDDED_PROFILE", 4, 3)
buffers:
  out: float[COUNT]
run: sweep(out, uint(PART * COUNT))
global: COUNT
expect:
  out: sqrt(as_float(uint(PART * COUNT + i))) within bound ulp
