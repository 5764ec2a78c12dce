description: fma rounds once. mad may also round its product, and only a float's error is bounded.
rule: [c:math-functions, c:relative-error-as-ulps]
matrix:
  T: [float, double, half]
requires:
  - opencl >= 1.1
  - has(T)
  - (if(T == half, device.half_fp_config, device.single_fp_config) & CL_FP_INF_NAN) != 0
timeout: 5m
options: -I .. -DT=${T}
source: |
  #include "widths.h"
  TERNARY(fma) TERNARY(mad)
buffers:
  a: T[4320] = random(-8, 8)
  b: T[4320] = random(-8, 8)
  c: T[4320] = random(-8, 8)
  out: T[6][4320]
run: test_fma(out, a, b, c)
global: 4320
local: 1
expect:
  out: fma(a[j], b[j], c[j])
cases:
  - name: fma of special values
    description: Factors that may be flushed are left out, as they leave the sign of a zero result open.
    requires: &to_nearest >-
      T == double || (if(T == half, device.half_fp_config, device.single_fp_config) & CL_FP_ROUND_TO_NEAREST) != 0
    let:
      flushed_below: if(T == float && (device.single_fp_config & CL_FP_DENORM) == 0, FLT_MIN, 0)
    buffers:
      a: T[4320] = if(fabs(edges(0)) < flushed_below, 0, edges(0))
      b: T[4320] = if(fabs(edges(1)) < flushed_below, 0, edges(1))
      c: T[4320] = edges(2)

  - name: fma of ordinary values
    requires: *to_nearest

  - name: fma keeps what rounding would take from the product
    requires: *to_nearest
    buffers:
      c: T[4320] = -a[i] * b[i]

  - name: mad is fused or rounded twice
    matrix: {T: [float]}
    requires: [opencl >= 2.2, device.profile == "FULL_PROFILE"]
    run: test_mad(out, a, b, c)
    expect:
      out: one_of(fma(a[j], b[j], c[j]), T(a[j] * b[j]) + c[j])

  - name: mad is near
    description: Where its error has no bound, a result that is far off skips the case.
    tags: [loose]
    let: {UNWRITTEN: -1000}
    buffers:
      out: T[6][4320] = UNWRITTEN
    steps:
      - run: test_mad(out, a, b, c)
        global: 4320
        local: 1
        check: all(result(out)[n / 4320][n % 4320] != UNWRITTEN for n in 0..6 * 4320)
      - requires: >-
          all(fabs(result(out)[n / 4320][n % 4320] - (a[n % 4320] * b[n % 4320] + c[n % 4320])) <= 0.25
          for n in 0..6 * 4320)
