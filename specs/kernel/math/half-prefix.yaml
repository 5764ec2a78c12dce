description: >
  The half_ functions take floats, are within 8192 ulp, may flush subnormals, and keep the prescribed results.
rule: [c:table-builtin-half-native-math, c:table-ulp-float-math]
requires: [opencl >= 1.1, (device.single_fp_config & CL_FP_INF_NAN) != 0]
timeout: 5m
options: -I .. -DT=float
source: |
  #include "widths.h"
  UNARY(half_sin) UNARY(half_cos) UNARY(half_tan) UNARY(half_exp) UNARY(half_exp2) UNARY(half_exp10)
  UNARY(half_log) UNARY(half_log2) UNARY(half_log10) UNARY(half_recip) UNARY(half_sqrt) UNARY(half_rsqrt)
  BINARY(half_divide) BINARY(half_powr)
let:
  COUNT: 768
buffers:
  a: float[COUNT] = if(i < COUNT / 2, edges(0), random(-2, 2) * exp2(random(-4, 7)))
  out: float[6][COUNT]
run: test_${F}(out, a)
global: COUNT
local: 1
cases:
  - name: trigonometry
    description: The argument is at most 65536 in size.
    matrix:
      F: [half_sin, half_cos, half_tan]
    buffers:
      a: float[COUNT] = random(-1, 1) * exp2(random(-12, 16))
    expect:
      out: ${F}(a[j]) within 8192 ulp or FLT_MIN abs

  - name: one operand
    matrix:
      F: [half_exp, half_exp2, half_exp10, half_log, half_log2, half_log10, half_recip, half_sqrt, half_rsqrt]
    expect:
      out: if(a[j] != 0 && fabs(a[j]) < FLT_MIN, _, ${F}(a[j])) within 8192 ulp or FLT_MIN abs

  - name: zeros
    rule: c:additional-requirements-beyond-c99-tc2
    matrix:
      F: [half_sin, half_cos, half_tan, half_exp, half_exp2, half_exp10, half_sqrt]
    buffers:
      a: float[COUNT] = cycle(0.0, -0.0, nan)
    expect:
      out: ${F}(a[j])

  - name: two operands
    matrix:
      F: [half_divide, half_powr]
    let: {COUNT: 4800}
    buffers:
      a: float[COUNT] = if(i < 4096, edges(0), random(0, 8))
      b: float[COUNT] = if(i < 4096, edges(1), random(-20, 20))
    run: test_${F}(out, a, b)
    expect:
      out: >-
        if((a[j] != 0 && fabs(a[j]) < FLT_MIN) || (b[j] != 0 && fabs(b[j]) < FLT_MIN), _, ${F}(a[j], b[j]))
        within 8192 ulp or FLT_MIN abs
