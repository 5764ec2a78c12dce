description: A conversion's rounding mode holds for that conversion alone, and arithmetic after it rounds to nearest.
rule: c:rounding-modes
requires: (device.single_fp_config & CL_FP_ROUND_TO_NEAREST) != 0
source: |
  // The volatile accesses keep each sum after its conversion.
  #define THEN_ADD(conversion) *sink = conversion; *out++ = *big + *small; *out++ = -*big - *small;
  #define MODE(M) \
    THEN_ADD(convert_int##M(*small)) THEN_ADD(convert_uint##M(*small)) THEN_ADD(convert_uchar_sat##M(*small)) \
    THEN_ADD(as_int(convert_float##M(*sink))) THEN_ADD((vstore_half##M(*small, 0, halves), 0))
  kernel void mix_modes(volatile global float *out, volatile global const float *big, volatile global int *sink,
                        global half *halves) {
    volatile global const float *small = big + 1;
    MODE(_rtz) MODE(_rtp) MODE(_rtn)
  }
buffers:
  x: float[2] = 0x1p23, 0.75
  out: float[15][2]
  sink: int[1]
  halves: half[1]
run: mix_modes(out, x, sink, halves)
expect:
  out: cycle(0x1p23 + 1, -0x1p23 - 1)
