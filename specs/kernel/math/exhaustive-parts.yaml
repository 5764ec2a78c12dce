# For sweeps of all 2^32 floats in PARTS parts. A part is done in turns that fit the processor's cache.
library: true
tags: [slow]
rule: c:relative-error-as-ulps
requires:
  - (device.single_fp_config & CL_FP_INF_NAN) != 0
timeout: 10m
let:
  PARTS: 64
  COUNT: if(device.max_mem_alloc_size < 32 << 20, 1 << 16, 1 << 20)
  TURNS: (1 << 32) / PARTS / COUNT
  embedded: device.profile == "EMBEDDED_PROFILE"
  has_subnormals: (device.single_fp_config & CL_FP_DENORM) != 0
functions:
  first(turn): uint((PART * TURNS + turn) * COUNT)
  operand(turn, n): as_float(uint(first(turn) + n))
  # A device that flushes may take a subnormal operand for zero.
  is_judged(turn): has_subnormals || (first(turn) & 0x7F800000) != 0
  # The embedded profile allows at least 4 ulp, except where the result is exact.
  bound(ulps): if(embedded && ulps > 0, max(ulps, 4), ulps)
source: |
  kernel void sweep(global float *out, uint first) {
    out[get_global_id(0)] = ${F}(as_float(first + (uint)get_global_id(0)));
  }
buffers:
  out: float[COUNT]
