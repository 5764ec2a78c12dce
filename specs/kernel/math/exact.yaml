description: Rounding to an integer, taking a sign off and reading an exponent are exact, down to the sign of a zero.
rule: [c:math-functions, c:relative-error-as-ulps]
matrix:
  T: [float, double, half]
requires:
  - opencl >= 1.1
  - has(T)
  - (if(T == half, device.half_fp_config, device.single_fp_config) & CL_FP_INF_NAN) != 0
options: -I .. -DT=${T}
source: |
  #include "widths.h"
  UNARY(ceil) UNARY(floor) UNARY(trunc) UNARY(rint) UNARY(round) UNARY(fabs) UNARY(logb)
  KERNEL1(test_ilogb, int, T, CALL1, ilogb)
  KERNEL1(test_nan, T, ${CODE}, CALL1, nan)

  kernel void ilogb_macros(global int *out) {
    out[0] = FP_ILOGB0;
    out[1] = FP_ILOGBNAN;
  }
let:
  CODE: if(T == half, ushort, if(T == float, uint, ulong))
  COUNT: 768
buffers:
  # Quarters make ties.
  a: T[COUNT] = if(i < COUNT / 3, edges(0), if(i % 2 == 0, rint(random(-400, 400)) / 4, random(-1000, 1000)))
  out: T[6][COUNT]
cases:
  - &exact
    name: exact
    matrix:
      F: [ceil, floor, trunc, rint, round, fabs, logb]
    run: test_${F}(out, a)
    global: COUNT
    local: 1
    expect:
      out: ${F}(a[j])

  - <<: *exact
    name: many values
    tags: [slow]
    let: {COUNT: 49152}

  - name: ilogb
    buffers:
      out: int[6][COUNT]
    run: test_ilogb(out, a)
    global: COUNT
    local: 1
    expect:
      out: if(a[j] == 0 || isnan(a[j]), _, ilogb(a[j]))

  - name: ilogb of zero and NaN
    description: They give FP_ILOGB0 and FP_ILOGBNAN, each of which has two possible values.
    rule: c:floating-point-macros-and-pragmas
    buffers:
      a: T[COUNT] = cycle(0.0, -0.0, nan)
      out: int[6][COUNT]
      macros: int[2]
    steps:
      - run: ilogb_macros(macros)
        expect:
          macros: one_of(INT_MIN, -INT_MAX), one_of(INT_MIN, INT_MAX)
      - run: test_ilogb(out, a)
        global: COUNT
        local: 1
        expect:
          out: result(macros)[if(isnan(a[j]), 1, 0)]

  - name: nan
    description: Every code gives a NaN, zero too.
    buffers:
      a: CODE[COUNT] = edges(0)
    run: test_nan(out, a)
    global: COUNT
    local: 1
    expect:
      out: nan
