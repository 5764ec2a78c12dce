description: A compiler that works out a call or an operator on literals must get what the device would.
requires: [opencl >= 1.1, (device.single_fp_config & CL_FP_INF_NAN) != 0]
# Each list is both OpenCL C and the expected values.
source: |
  kernel void fold(global ${R} *out) {
    ${R} results[] = {${list}};
    for (int n = 0; n < sizeof(results) / sizeof(*results); n++) out[n] = results[n];
  }
buffers:
  out: R[len(want)]
run: fold(out)
expect:
  out: want
cases:
  - name: exact math
    rule: [c:math-functions, c:edge-case-behavior]
    matrix: {R: [float]}
    texts:
      list: &exact |
        round(2.5f), round(-0.25f), round(0x1.fffffep-2f), rint(2.5f), rint(-0.5f), ceil(-0.5f), floor(-0.0f),
        trunc(-0.75f), fmin(NAN, 1.0f), fmax(1.0f, NAN), maxmag(-2.0f, 2.0f), copysign(1.0f, -0.0f), fdim(1.0f, 2.0f),
        fmod(-6.0f, 3.0f), remainder(7.0f, 2.0f), ldexp(1.5f, 127), logb(0.3f), nextafter(1.0f, 0.0f), sign(-0.0f),
        fma(0x1.0008p0f, 0x1.fffp-1f, -1.0f), pow(-0.0f, -3.0f), pow(NAN, 0.0f), sqrt(-0.0f), sin(-0.0f)
    let: {want: *exact}

  - name: inexact math
    rule: c:relative-error-as-ulps
    matrix: {R: [float]}
    texts:
      list: &inexact |
        sin(1e20f), cos(1.5707964f), tan(1.5707964f), asin(0.999f), acos(0.999f), atan(-3.0f), sinh(89.0f),
        cosh(-3.0f), tanh(0.001f), exp(-80.0f), exp2(0.5f), exp10(2.5f), expm1(1e-6f), log(1.0001f), log2(3.0f),
        log10(2.0f), log1p(1e-6f), sqrt(2.0f), cbrt(-9.0f), hypot(3e30f, 4e30f), 1.0f / 3.0f
    let: {want: *inexact}
    expect:
      out: want within 5 ulp

  - name: integer functions
    rule: c:integer-functions
    requires: opencl_c >= 1.2
    matrix: {R: [int]}
    texts:
      list: &integers |
        clz(as_int(0)), clz(as_int(-1)), popcount(as_int(-2)), rotate(as_int(0x40000001), 33), abs_diff(as_int(-7), 5),
        add_sat(INT_MAX, 1), sub_sat(INT_MIN, 1), hadd(INT_MAX, INT_MAX), rhadd(INT_MIN, -1), mul_hi(INT_MIN, 3),
        mad_sat(INT_MAX, 2, INT_MIN), mul24(as_int(-4096), 4097), -7 / 2, -7 % 2, -7 >> 1
    let: {want: *integers}

  - name: conversions
    rule: c:explicit-conversions
    requires: (device.single_fp_config & CL_FP_ROUND_TO_NEAREST) != 0
    matrix: {R: [int]}
    texts:
      list: &conversions |
        convert_int_sat(NAN), convert_int(-2.75f), convert_int_rte(2.5f), convert_int_rtp(2.25f),
        convert_int_rtn(-2.25f), convert_int_sat(3e9f), convert_int_sat(-INFINITY), convert_uchar_sat(-1),
        convert_uchar_sat_rte(255.5f), convert_char(200), convert_short_sat(UINT_MAX),
        as_int(convert_float(16777219)), as_int(convert_float_rtz(16777219)), as_int(convert_float_rtp(16777217)),
        as_int(convert_float_rtn(-16777217))
    let: {want: *conversions}
    expect:
      # The first, a saturated NaN, must be 0 only from OpenCL 3.1.
      out: if(i == 0 && opencl < 3.1, _, want[i])
