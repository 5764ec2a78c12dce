description: >
  The range and accuracy of the native_ functions are the driver's choice, so this asks only that each exists at
  every width and is recognisably the right function on easy arguments.
tags: [loose]
timeout: 5m
options: -I .. -DT=float
source: |
  #include "widths.h"
  UNARY(native_sin) UNARY(native_cos) UNARY(native_tan) UNARY(native_exp) UNARY(native_exp2) UNARY(native_exp10)
  UNARY(native_log) UNARY(native_log2) UNARY(native_log10) UNARY(native_recip) UNARY(native_sqrt) UNARY(native_rsqrt)
  BINARY(native_divide) BINARY(native_powr)
buffers:
  a: float[96] = random(0.125, 1.25)
  out: float[6][96]
global: 96
local: 1
cases:
  - name: one operand
    matrix:
      F: [sin, cos, tan, exp, exp2, exp10, log, log2, log10, recip, sqrt, rsqrt]
    run: test_native_${F}(out, a)
    expect:
      out: native_${F}(a[j]) within 0.01 rel or 0.01 abs

  - name: two operands
    matrix:
      F: [divide, powr]
    buffers:
      b: float[96] = random(0.5, 3)
    run: test_native_${F}(out, a, b)
    expect:
      out: native_${F}(a[j], b[j]) within 0.01 rel or 0.01 abs
