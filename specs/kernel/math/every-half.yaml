description: >
  The functions of one operand that have no row among the ulp bounds of one-operand.yaml are right for all 65,536 halves.
tags: [slow]
rule: [cl_khr_fp16, c:math-functions, c:relative-error-as-ulps]
requires:
  - has(half)
  - (device.half_fp_config & CL_FP_INF_NAN) != 0
source: |
  #pragma OPENCL EXTENSION cl_khr_fp16 : enable
  kernel void sweep(global ${RESULT} *out, global ${SECOND} *second, global const half *a) {
    size_t at = get_global_id(0);
    out[at] = ${F}(a[at]${if(has_second, ", &second[at]", "")});
  }
let: {RESULT: half, SECOND: half, has_second: false}
buffers:
  a: half[65536] = as_half(ushort(i))
  out: RESULT[65536]
  second: SECOND[65536]
run: sweep(out, second, a)
global: 65536
cases:
  - name: exact
    matrix:
      F: [ceil, floor, trunc, rint, round, fabs, logb]
    expect:
      out: ${F}(a[i])

  - name: bounded
    matrix:
      F, ULPS: {sqrt: [sqrt, 1.5], degrees: [degrees, 2], radians: [radians, 2]}
    expect:
      out: ${F}(a[i]) within ULPS ulp

  - name: sign
    let: {F: '"sign"'}
    expect:
      out: if(isnan(a[i]), one_of(0.0, -0.0), sign(a[i]))

  - name: ilogb
    let: {F: '"ilogb"', RESULT: int}
    expect:
      out: if(a[i] == 0 || isnan(a[i]), _, ilogb(a[i]))

  - name: class
    rule: [cl_khr_fp16, c:relational-functions]
    matrix:
      F: [isfinite, isinf, isnan, isnormal, signbit]
    let: {RESULT: int}
    expect:
      out: int(${F}(a[i]))

  - name: sincos
    let: {F: '"sincos"', has_second: true}
    expect:
      out: sin(a[i]) within 2 ulp
      second: cos(a[i]) within 2 ulp

  - name: modf
    let: {F: '"modf"', has_second: true}
    expect:
      out: modf(a[i])
      second: modf_whole(a[i])

  - name: frexp
    let: {F: '"frexp"', has_second: true, SECOND: int}
    expect:
      out: frexp(a[i])
      second: frexp_exponent(a[i])

  - name: fract
    requires: (device.half_fp_config & CL_FP_ROUND_TO_NEAREST) != 0
    let: {F: '"fract"', has_second: true}
    expect:
      out: if(isfinite(a[i]), fract(a[i]), _) within 0 ulp
      second: fract_floor(a[i])

  - name: lgamma_r
    description: Only the sign is judged, since the logarithm has no ulp bound.
    let: {F: '"lgamma_r"', has_second: true, SECOND: int}
    expect:
      second: if(not isfinite(a[i]) || a[i] <= 0 && a[i] == floor(a[i]), _, lgamma_sign(a[i]))
