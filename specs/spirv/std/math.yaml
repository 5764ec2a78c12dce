description: Each math instruction of OpenCL.std is the function that it names, on ordinary values.
import: ../lib/reals.yaml
rule: [env:ulp_values_for_math_instructions, env:_extended_instruction_sets]
let: {COUNT: 96}
functions:
  # The embedded profile allows at least 4 ulp, and a half up to one more.
  bound(ulps, of_half): if(T == half, of_half + if(embedded, 1, 0), if(embedded, max(ulps, 4), ulps))
buffers:
  a: V[COUNT] = random(-0.95, 0.95)
  b: V[COUNT] = random(1.1, 6)
  c: V[COUNT] = random(-8, 8)
cases:
  - &trigonometry
    name: trigonometry
    matrix: {V: [float]}
    texts:
      results: |
        OpExtInst %${V} %std sin %c
        OpExtInst %${V} %std cos %c
        OpExtInst %${V} %std tan %c
        OpExtInst %${V} %std sinpi %c
        OpExtInst %${V} %std cospi %c
        OpExtInst %${V} %std tanpi %a
        OpExtInst %${V} %std asin %a
        OpExtInst %${V} %std acos %a
        OpExtInst %${V} %std atan %c
        OpExtInst %${V} %std asinpi %a
        OpExtInst %${V} %std acospi %a
        OpExtInst %${V} %std atanpi %c
        OpExtInst %${V} %std atan2 %a %c
        OpExtInst %${V} %std atan2pi %a %c
        OpExtInst %${V} %std sinh %c
        OpExtInst %${V} %std cosh %c
        OpExtInst %${V} %std tanh %c
        OpExtInst %${V} %std asinh %c
        OpExtInst %${V} %std acosh %b
        OpExtInst %${V} %std atanh %a
    expect:
      out[row("sin")]: sin(c[j]) within bound(4, 2) ulp
      out[row("cos")]: cos(c[j]) within bound(4, 2) ulp
      out[row("tan")]: tan(c[j]) within bound(5, 2.5) ulp
      out[row("sinpi")]: sinpi(c[j]) within bound(4, 2) ulp
      out[row("cospi")]: cospi(c[j]) within bound(4, 2) ulp
      out[row("tanpi")]: tanpi(a[j]) within bound(6, 2) ulp
      out[row("asin")]: asin(a[j]) within bound(4, 2) ulp
      out[row("acos")]: acos(a[j]) within bound(4, 2) ulp
      out[row("atan")]: atan(c[j]) within bound(5, 2) ulp
      out[row("asinpi")]: asinpi(a[j]) within bound(5, 2) ulp
      out[row("acospi")]: acospi(a[j]) within bound(5, 2) ulp
      out[row("atanpi")]: atanpi(c[j]) within bound(5, 2) ulp
      out[row("atan2")]: atan2(a[j], c[j]) within bound(6, 2) ulp
      out[row("atan2pi")]: atan2pi(a[j], c[j]) within bound(6, 2) ulp
      out[row("sinh")]: sinh(c[j]) within bound(4, 2) ulp
      out[row("cosh")]: cosh(c[j]) within bound(4, 2) ulp
      out[row("tanh")]: tanh(c[j]) within bound(5, 2) ulp
      out[row("asinh")]: asinh(c[j]) within bound(4, 2) ulp
      out[row("acosh")]: acosh(b[j]) within bound(4, 2) ulp
      out[row("atanh")]: atanh(a[j]) within bound(5, 2) ulp
  - {<<: *trigonometry, name: more trigonometry, tags: [slow], matrix: {V: [float4, double, half2]}}

  - &powers
    name: powers and logarithms
    matrix: {V: [float]}
    texts:
      results: |
        OpExtInst %${V} %std exp %c
        OpExtInst %${V} %std exp2 %c
        OpExtInst %${V} %std exp10 %a
        OpExtInst %${V} %std expm1 %a
        OpExtInst %${V} %std log %b
        OpExtInst %${V} %std log2 %b
        OpExtInst %${V} %std log10 %b
        OpExtInst %${V} %std log1p %a
        OpExtInst %${V} %std pow %b %a
        OpExtInst %${V} %std powr %b %a
        OpExtInst %${V} %std sqrt %b
        OpExtInst %${V} %std rsqrt %b
        OpExtInst %${V} %std cbrt %c
        OpExtInst %${V} %std hypot %b %c
        OpExtInst %${V} %std erf %a
        OpExtInst %${V} %std erfc %a
        OpExtInst %${V} %std tgamma %b
        OpExtInst %${V} %std degrees %c
        OpExtInst %${V} %std radians %c
    expect:
      out[row("exp")]: exp(c[j]) within bound(3, 2) ulp
      out[row("exp2")]: exp2(c[j]) within bound(3, 2) ulp
      out[row("exp10")]: exp10(a[j]) within bound(3, 2) ulp
      out[row("expm1")]: expm1(a[j]) within bound(3, 2) ulp
      out[row("log")]: log(b[j]) within bound(3, 2) ulp
      out[row("log2")]: log2(b[j]) within bound(3, 2) ulp
      out[row("log10")]: log10(b[j]) within bound(3, 2) ulp
      out[row("log1p")]: log1p(a[j]) within bound(2, 2) ulp
      out[row("pow")]: pow(b[j], a[j]) within bound(16, 4) ulp
      out[row("powr")]: powr(b[j], a[j]) within bound(16, 4) ulp
      out[row("sqrt")]: sqrt(b[j]) within bound(3, 1.5) ulp
      out[row("rsqrt")]: rsqrt(b[j]) within bound(2, 1) ulp
      out[row("cbrt")]: cbrt(c[j]) within bound(2, 2) ulp
      out[row("hypot")]: hypot(b[j], c[j]) within bound(4, 2) ulp
      out[row("erf")]: erf(a[j]) within bound(16, 4) ulp
      out[row("erfc")]: erfc(a[j]) within bound(16, 4) ulp
      out[row("tgamma")]: tgamma(b[j]) within bound(16, 4) ulp
      out[row("degrees")]: degrees(c[j]) within bound(2, 2) ulp
      out[row("radians")]: radians(c[j]) within bound(2, 2) ulp
  - {<<: *powers, name: more powers and logarithms, tags: [slow], matrix: {V: [float3, double2, half]}}

  - &exact
    name: exact results
    matrix: {V: [float]}
    texts:
      results: |
        OpExtInst %${V} %std ceil %c
        OpExtInst %${V} %std floor %c
        OpExtInst %${V} %std trunc %c
        OpExtInst %${V} %std rint %c
        OpExtInst %${V} %std round %c
        OpExtInst %${V} %std fabs %c
        OpExtInst %${V} %std logb %c
        OpExtInst %${V} %std sign %c
        OpExtInst %${V} %std copysign %a %c
        OpExtInst %${V} %std fdim %a %c
        OpExtInst %${V} %std fmax %a %c
        OpExtInst %${V} %std fmin %a %c
        OpExtInst %${V} %std maxmag %a %c
        OpExtInst %${V} %std minmag %a %c
        OpExtInst %${V} %std nextafter %a %c
        OpExtInst %${V} %std step %a %c
        OpExtInst %${V} %std fmax_common %a %c
        OpExtInst %${V} %std fmin_common %a %c
        OpExtInst %${V} %std fmod %c %b
        OpExtInst %${V} %std remainder %c %b
        OpExtInst %${V} %std fma %a %b %c
        OpExtInst %${V} %std fclamp %c %a %b
    buffers:
      # Half of them are ties for rounding.
      c: V[COUNT] = if(i % 2 == 0, random(-8, 8), int(i / 2) - 24.5)
    expect:
      out[row("ceil")]: ceil(c[j])
      out[row("floor")]: floor(c[j])
      out[row("trunc")]: trunc(c[j])
      out[row("rint")]: rint(c[j])
      out[row("round")]: round(c[j])
      out[row("fabs")]: fabs(c[j])
      out[row("logb")]: logb(c[j]) within 0 ulp
      out[row("sign")]: sign(c[j]) within 0 ulp
      out[row("copysign")]: copysign(a[j], c[j])
      out[row("fdim")]: fdim(a[j], c[j]) within 0 ulp
      out[row("fmax")]: fmax(a[j], c[j]) within 0 ulp
      out[row("fmin")]: fmin(a[j], c[j]) within 0 ulp
      out[row("maxmag")]: maxmag(a[j], c[j]) within 0 ulp
      out[row("minmag")]: minmag(a[j], c[j]) within 0 ulp
      out[row("nextafter")]: nextafter(a[j], c[j]) within 0 ulp
      out[row("step")]: step(a[j], c[j]) within 0 ulp
      out[row("fmax_common")]: max(a[j], c[j]) within 0 ulp
      out[row("fmin_common")]: min(a[j], c[j]) within 0 ulp
      out[row("fmod")]: fmod(c[j], b[j]) within 0 ulp
      out[row("remainder")]: remainder(c[j], b[j]) within 0 ulp
      out[row("fma")]: fma(a[j], b[j], c[j])
      out[row("fclamp")]: clamp(c[j], a[j], b[j]) within 0 ulp
  - {<<: *exact, name: more exact results, tags: [slow], matrix: {V: [float8, double2, half]}}

  - &half
    name: half precision
    matrix: {V: [float]}
    texts:
      results: |
        OpExtInst %${V} %std half_cos %b
        OpExtInst %${V} %std half_exp %b
        OpExtInst %${V} %std half_exp2 %b
        OpExtInst %${V} %std half_exp10 %b
        OpExtInst %${V} %std half_log %b
        OpExtInst %${V} %std half_log2 %b
        OpExtInst %${V} %std half_log10 %b
        OpExtInst %${V} %std half_recip %b
        OpExtInst %${V} %std half_rsqrt %b
        OpExtInst %${V} %std half_sin %b
        OpExtInst %${V} %std half_sqrt %b
        OpExtInst %${V} %std half_tan %b
        OpExtInst %${V} %std half_divide %a %b
        OpExtInst %${V} %std half_powr %b %a
    expect:
      out[row("half_cos")]: half_cos(b[j]) within 8192 ulp
      out[row("half_exp")]: half_exp(b[j]) within 8192 ulp
      out[row("half_exp2")]: half_exp2(b[j]) within 8192 ulp
      out[row("half_exp10")]: half_exp10(b[j]) within 8192 ulp
      out[row("half_log")]: half_log(b[j]) within 8192 ulp
      out[row("half_log2")]: half_log2(b[j]) within 8192 ulp
      out[row("half_log10")]: half_log10(b[j]) within 8192 ulp
      out[row("half_recip")]: half_recip(b[j]) within 8192 ulp
      out[row("half_rsqrt")]: half_rsqrt(b[j]) within 8192 ulp
      out[row("half_sin")]: half_sin(b[j]) within 8192 ulp
      out[row("half_sqrt")]: half_sqrt(b[j]) within 8192 ulp
      out[row("half_tan")]: half_tan(b[j]) within 8192 ulp
      out[row("half_divide")]: half_divide(a[j], b[j]) within 8192 ulp
      out[row("half_powr")]: half_powr(b[j], a[j]) within 8192 ulp
  - {<<: *half, name: more half precision, tags: [slow], matrix: {V: [float4]}}

  - &outputs
    name: integers and second results
    matrix: {V: [float]}
    let:
      U: '"uint${LANES}"'
      BITS: '"${vec(if(T == half, ushort, if(T == float, uint, ulong)), V.lanes)}"'
    texts:
      globals: |
        %private_real = OpTypePointer Function %${V}
        %private_whole = OpTypePointer Function %${U}
        %code = OpConstantNull %${BITS}
      variables: |
        %floor = OpVariable %private_real Function
        %whole = OpVariable %private_real Function
        %exponent = OpVariable %private_whole Function
        %quotient = OpVariable %private_whole Function
      body: |
        %n = OpConvertFToS %${U} %c
        %degree = OpConvertFToS %${U} %b
        %logarithm = OpExtInst %${U} %std ilogb %b
        %mantissa = OpExtInst %${V} %std frexp %c %exponent
        %rest = OpExtInst %${V} %std remquo %c %b %quotient
        %got_exponent = OpLoad %${U} %exponent
        %got_quotient = OpLoad %${U} %quotient
      results: |
        OpExtInst %${V} %std ldexp %b %n
        OpExtInst %${V} %std pown %b %degree
        OpExtInst %${V} %std rootn %b %degree
        OpExtInst %${V} %std nan %code
        OpExtInst %${V} %std fract %c %floor
        OpExtInst %${V} %std modf %c %whole
        OpExtInst %${V} %std sincos %c %at_a
        OpLoad %${V} %floor ; of_fract
        OpLoad %${V} %whole ; of_modf
        %mantissa
        %rest
        OpConvertSToF %${V} %logarithm
        OpConvertSToF %${V} %got_exponent
        OpConvertSToF %${V} %got_quotient
    expect:
      out[row("ldexp")]: ldexp(b[j], int(c[j]))
      out[row("pown")]: pown(b[j], int(b[j])) within bound(16, 4) ulp
      out[row("rootn")]: rootn(b[j], int(b[j])) within bound(16, 4) ulp
      out[row("nan")]: nan
      out[row("fract")]: fract(c[j]) within 0 ulp
      out[row("modf")]: modf(c[j]) within 0 ulp
      out[row("sincos")]: sin(c[j]) within bound(4, 2) ulp
      a: cos(c[i]) within bound(4, 2) ulp
      out[row("of_fract")]: floor(c[j])
      out[row("of_modf")]: trunc(c[j])
      out[row("mantissa")]: frexp(c[j])
      out[row("rest")]: remainder(c[j], b[j]) within 0 ulp
      out[row("logarithm")]: ilogb(b[j])
      out[row("got_exponent")]: frexp_exponent(c[j])
      out[row("got_quotient")]: int(rint(c[j] / b[j]))
  - {<<: *outputs, name: more integers and second results, tags: [slow], matrix: {V: [float4, double, half2]}}

  - name: blends
    description: The embedded profile sets no bound for them.
    matrix: {V: [float]}
    requires: not embedded
    texts:
      body: "%part = OpExtInst %float %std fabs %a"
      results: |
        OpExtInst %float %std mad %a %b %c
        OpExtInst %float %std mix %b %c %part
        OpExtInst %float %std smoothstep %a %b %c
    expect:
      out[row("mad")]: one_of(a[j] * b[j] + c[j], float(a[j] * b[j]) + c[j])
      out[row("mix")]: mix(b[j], c[j], fabs(a[j])) within 1e-3 abs
      out[row("smoothstep")]: smoothstep(a[j], b[j], c[j]) within 1e-5 abs

  - name: without a bound
    description: Their accuracy is the driver's choice, but each must give a result, and lgamma_r the right sign.
    matrix: {V: [float]}
    texts: &unbounded
      variables: "%sign = OpVariable %private_uint Function"
      body: |
        %gamma = OpExtInst %float %std lgamma_r %c %sign
        %got_sign = OpLoad %uint %sign
      results: |
        OpExtInst %float %std native_cos %b
        OpExtInst %float %std native_exp %b
        OpExtInst %float %std native_exp2 %b
        OpExtInst %float %std native_exp10 %b
        OpExtInst %float %std native_log %b
        OpExtInst %float %std native_log2 %b
        OpExtInst %float %std native_log10 %b
        OpExtInst %float %std native_recip %b
        OpExtInst %float %std native_rsqrt %b
        OpExtInst %float %std native_sin %b
        OpExtInst %float %std native_sqrt %b
        OpExtInst %float %std native_tan %b
        OpExtInst %float %std native_divide %a %b
        OpExtInst %float %std native_powr %b %a
        OpExtInst %float %std lgamma %b
        %gamma
        OpConvertSToF %float %got_sign
    buffers: &easy
      b: float[COUNT] = random(0.125, 1.25)
      c: float[COUNT] = random(0.1, 0.9) - i % 4
      out: float[ROWS][COUNT] = -12345
    expect:
      out[row("got_sign")]: lgamma_sign(c[j])
    check: all(result(out)[n / COUNT][n % COUNT] != -12345 for n in 0..ROWS * COUNT)

  - name: without a bound, yet recognisable
    tags: [advisory]
    matrix: {V: [float]}
    texts: *unbounded
    buffers: *easy
    expect:
      out[row("native_cos")]: native_cos(b[j]) within 0.01 abs or 0.01 rel
      out[row("native_exp")]: native_exp(b[j]) within 0.01 abs or 0.01 rel
      out[row("native_exp2")]: native_exp2(b[j]) within 0.01 abs or 0.01 rel
      out[row("native_exp10")]: native_exp10(b[j]) within 0.01 abs or 0.01 rel
      out[row("native_log")]: native_log(b[j]) within 0.01 abs or 0.01 rel
      out[row("native_log2")]: native_log2(b[j]) within 0.01 abs or 0.01 rel
      out[row("native_log10")]: native_log10(b[j]) within 0.01 abs or 0.01 rel
      out[row("native_recip")]: native_recip(b[j]) within 0.01 abs or 0.01 rel
      out[row("native_rsqrt")]: native_rsqrt(b[j]) within 0.01 abs or 0.01 rel
      out[row("native_sin")]: native_sin(b[j]) within 0.01 abs or 0.01 rel
      out[row("native_sqrt")]: native_sqrt(b[j]) within 0.01 abs or 0.01 rel
      out[row("native_tan")]: native_tan(b[j]) within 0.01 abs or 0.01 rel
      out[row("native_divide")]: native_divide(a[j], b[j]) within 0.01 abs or 0.01 rel
      out[row("native_powr")]: native_powr(b[j], a[j]) within 0.01 abs or 0.01 rel
      out[row("lgamma")]: lgamma(b[j]) within 0.01 abs or 0.01 rel
      out[row("gamma")]: lgamma(c[j]) within 0.01 abs or 0.01 rel
