description: The macros for limits and for mathematical constants have the prescribed values, in the prescribed types.
rule: c:floating-point-macros-and-pragmas
matrix:
  T, PREFIX: [[float, FLT], [double, DBL], [half, HALF]]
requires: [opencl >= 1.1, has(T)]
options: -I .. -DT=${T}
source: |
  #include "widths.h"
  #define LIMIT(name) ${PREFIX}_##name
  #define M(name) M_##name${if(T == float, "##_F", if(T == half, "##_H", ""))}
  #if LIMIT(MANT_DIG) < 11 || LIMIT(MIN_EXP) > -13
  #error The integer limits must work in a directive.
  #endif
  #define KERNEL(name, R) kernel void get_##name(global R *out) { out[get_global_id(0)] = name[get_global_id(0)]; }

  constant int digits[] = {
    LIMIT(DIG), LIMIT(MANT_DIG), LIMIT(MAX_10_EXP), LIMIT(MAX_EXP), LIMIT(MIN_10_EXP), LIMIT(MIN_EXP), FLT_RADIX};
  constant T limits[] = {LIMIT(MAX), LIMIT(MIN), LIMIT(EPSILON), sizeof(LIMIT(MAX)), sizeof(M(PI))};
  constant T numbers[] = {
    M(E), M(LOG2E), M(LOG10E), M(LN2), M(LN10), M(PI), M(PI_2), M(PI_4), M(1_PI), M(2_PI), M(2_SQRTPI), M(SQRT2),
    M(SQRT1_2)};
  KERNEL(digits, int) KERNEL(limits, T) KERNEL(numbers, T)

  kernel void get_extremes(global float *out) {
    out[0] = MAXFLOAT;
    out[1] = HUGE_VALF;
    out[2] = INFINITY;
    out[3] = NAN;
  }
global: len(out)
cases:
  - name: digits and exponents
    buffers:
      out: int[7]
    run: get_digits(out)
    expect:
      out: >-
        if(T == float, [6, 24, 38, 128, -37, -125, 2],
        if(T == double, [15, 53, 308, 1024, -307, -1021, 2], [3, 11, 4, 16, -4, -13, 2]))

  - name: limits
    buffers:
      out: T[5]
    run: get_limits(out)
    expect:
      out: T.max, T.min_normal, T.epsilon, sizeof(T), sizeof(T)

  - name: mathematical constants
    buffers:
      out: T[13]
    run: get_numbers(out)
    expect:
      out: >-
        M_E, M_LOG2E, M_LOG10E, M_LN2, M_LN10, M_PI, M_PI_2, M_PI_4, M_1_PI, M_2_PI, M_2_SQRTPI, M_SQRT2, M_SQRT1_2

  - name: infinity and NaN
    rule: c:math-functions
    matrix:
      T, PREFIX: [[float, FLT]]
    requires: (device.single_fp_config & CL_FP_INF_NAN) != 0
    buffers:
      out: float[4]
    run: get_extremes(out)
    global: 1
    expect:
      out: FLT_MAX, inf, inf, nan
