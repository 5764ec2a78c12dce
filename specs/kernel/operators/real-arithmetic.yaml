description: Sums, differences and products of reals are correctly rounded, and quotients are within their bounds.
rule: [c:operators-arithmetic, c:relative-error-as-ulps]
matrix:
  T: [float, double, half]
requires:
  - opencl >= 1.1
  - has(T)
  - (if(T == half, device.half_fp_config, device.single_fp_config) & CL_FP_INF_NAN) != 0
  - (if(T == half, device.half_fp_config, device.single_fp_config) & CL_FP_ROUND_TO_NEAREST) != 0
options: -I .. -DT=${T}
source: |
  #include "widths.h"
  #define RECIPROCAL(N, unused) ((T)1 / GET(N, a))
  KERNEL2(add, T, T, T, INFIX, +)
  KERNEL2(subtract, T, T, T, INFIX, -)
  KERNEL2(multiply, T, T, T, INFIX, *)
  KERNEL2(divide, T, T, T, INFIX, /)
  KERNEL1(invert, T, T, RECIPROCAL, )
  KERNEL1(negate, T, T, PREFIX, -)
let:
  COUNT: 5280
  zero_may_be_positive: T == float && device.profile == "EMBEDDED_PROFILE"
  quotient_ulps: if(T == double, 0, if(T == half, 1, if(device.profile == "FULL_PROFILE", 2.5, 3)))
buffers:
  a: T[COUNT] = if(i < 4096 || i % 2 == 0, edges(0), random(-100, 100))
  b: T[COUNT] = if(i < 4096 || i % 2 == 0, edges(1), random(-100, 100))
  out: T[6][COUNT]
global: COUNT
local: 1
cases:
  - &rounded
    name: correctly rounded
    matrix:
      KERNEL, OP: {add: [add, +], subtract: [subtract, "-"], multiply: [multiply, "*"]}
    run: ${KERNEL}(out, a, b)
    expect:
      out: if(zero_may_be_positive && T(a[j] ${OP} b[j]) == 0, one_of(a[j] ${OP} b[j], 0.0), a[j] ${OP} b[j])

  - &division
    name: division
    run: divide(out, a, b)
    expect:
      out: a[j] / b[j] within quotient_ulps ulp

  - {<<: *rounded, name: many correctly rounded, tags: [slow], let: {COUNT: 98304}}
  - {<<: *division, name: many divisions, tags: [slow], let: {COUNT: 98304}}

  - name: division with zeros and infinities
    run: divide(out, a, b)
    expect:
      out: if(a[j] == 0 || b[j] == 0 || isinf(a[j]) || isinf(b[j]), a[j] / b[j], _)

  - name: reciprocal
    run: invert(out, a)
    expect:
      out: 1 / a[j] within quotient_ulps ulp

  - name: negation
    rule: c:operators-unary
    run: negate(out, a)
    expect:
      out: -a[j]
