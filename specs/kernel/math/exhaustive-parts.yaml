# For sweeps of all 2^32 floats in PARTS parts. A part is done in turns that fit the processor's cache.
library: true
tags: [slow]
rule: c:relative-error-as-ulps
requires:
  - (device.single_fp_config & CL_FP_INF_NAN) != 0
timeout: 10m
let:
  PARTS: 64
  # Longer turns pay on a GPU, where a launch costs more.
  is_small: device.max_mem_alloc_size < 32 << 20 || (device.type & CL_DEVICE_TYPE_CPU) != 0
  COUNT: if(is_small, 1 << 17, 1 << 20)
  TURNS: (1 << 32) / PARTS / COUNT
  embedded: device.profile == "EMBEDDED_PROFILE"
  has_subnormals: (device.single_fp_config & CL_FP_DENORM) != 0
functions:
  first(turn): uint((PART * TURNS + turn) * COUNT)
  operand(turn, n): as_float(uint(first(turn) + n))
  is_finite(turn): isfinite(operand(turn, 0))
  # A device that flushes may take a subnormal operand for either zero.
  may_flush(turn): "!has_subnormals && (first(turn) & 0x7F800000) == 0"
  right(x): ${F}(x)
  allowed(turn, n): if(may_flush(turn), one_of(right(operand(turn, n)), right(0.0f), right(-0.0f)), right(operand(turn, n)))
  # The embedded profile allows at least 4 ulp, except where the result is exact.
  bound(ulps): if(embedded && ulps > 0, max(ulps, 4), ulps)
source: |
  kernel void sweep(global float *out, uint first) {
    out[get_global_id(0)] = ${F}(as_float(first + (uint)get_global_id(0)));
  }
buffers:
  out: float[COUNT]
procedures:
  # Neighbouring turns often have the same results, so one that wrote nothing would pass on the last one's.
  launch(turn):
    - write: {out: poison}
      run: sweep(out, first(turn))
      global: COUNT
