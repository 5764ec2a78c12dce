description: >
  The range and accuracy of the native_ functions are the driver's choice, so this fails only if one gives no
  result at some width. It passes if the function is recognisable on easy arguments, and is skipped if not.
rule: c:table-builtin-half-native-math
requires: opencl >= 1.1
tags: [loose]
timeout: 5m
options: -I .. -DT=float
source: |
  #include "widths.h"
  UNARY(native_sin) UNARY(native_cos) UNARY(native_tan) UNARY(native_exp) UNARY(native_exp2) UNARY(native_exp10)
  UNARY(native_log) UNARY(native_log2) UNARY(native_log10) UNARY(native_recip) UNARY(native_sqrt) UNARY(native_rsqrt)
  BINARY(native_divide) BINARY(native_powr)
let:
  UNWRITTEN: -12345
buffers:
  a: float[96] = random(0.125, 1.25)
  out: float[6][96] = UNWRITTEN
cases:
  - name: one operand
    matrix:
      F: [sin, cos, tan, exp, exp2, exp10, log, log2, log10, recip, sqrt, rsqrt]
    let:
      EXACT: double[96] = native_${F}(a[i])
    steps:
      - run: test_native_${F}(out, a)
        global: 96
        local: 1
      - &written
        check: all(result(out)[n / 96][n % 96] != UNWRITTEN for n in 0..6 * 96)
      - &near
        requires: >-
          all(fabs(result(out)[n / 96][n % 96] - EXACT[n % 96]) <= 0.01 * max(1, fabs(EXACT[n % 96]))
          for n in 0..6 * 96)

  - name: two operands
    matrix:
      F: [divide, powr]
    let:
      EXACT: double[96] = native_${F}(a[i], b[i])
    buffers:
      b: float[96] = random(0.5, 3)
    steps:
      - run: test_native_${F}(out, a, b)
        global: 96
        local: 1
      - *written
      - *near
