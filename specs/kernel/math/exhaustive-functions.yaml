description: The most used functions are within their bounds for every one of the 2^32 floats, in 256 parts each.
tags: [slow]
matrix:
  F, ULPS: [[sin, 4], [cos, 4], [exp, 3], [log, 3], [rsqrt, 2], [rint, 0]]
  PART: 0..256
requires:
  - device.profile == "FULL_PROFILE"
timeout: 5m
source: |
  kernel void sweep(global float *out, uint first) {
    out[get_global_id(0)] = ${F}(as_float(first + (uint)get_global_id(0)));
  }
let:
  COUNT: 1 << 24
buffers:
  out: float[COUNT]
run: sweep(out, uint(PART * COUNT))
global: COUNT
expect:
  out: ${F}(as_float(uint(PART * COUNT + i))) within ULPS ulp
