description: Each math function of one operand stays within its ulp bound, for every type and width.
rule: c:relative-error-as-ulps
matrix:
  T: [float, double, half]
requires:
  - opencl >= 1.1
  - has(T)
  - (if(T == half, device.half_fp_config, device.single_fp_config) & CL_FP_INF_NAN) != 0
timeout: 5m
source_file: one-operand.cl
options: -I .. -DT=${T}
let:
  COUNT: 1536
  embedded: device.profile == "EMBEDDED_PROFILE"
  gamma_edge: if(T == half, 9.2, if(T == float, 35, 171.6))
buffers:
  a: T[COUNT] = random(-2, 2) * if(i % 2 == 0, 1, exp2(random(-12, 10)))
  out: T[6][COUNT]
global: COUNT
local: 1
cases:
  - &accuracy
    name: ordinary values
    matrix: &bounds
      # The bounds for float and double, and for half.
      F, ULPS, HALF:
        - [sin, 4, 2]
        - [cos, 4, 2]
        - [tan, 5, 2.5]
        - [sinpi, 4, 2]
        - [cospi, 4, 2]
        - [tanpi, 6, 2]
        - [asin, 4, 2]
        - [acos, 4, 2]
        - [atan, 5, 2]
        - [asinpi, 5, 2]
        - [acospi, 5, 2]
        - [atanpi, 5, 2]
        - [sinh, 4, 2]
        - [cosh, 4, 2]
        - [tanh, 5, 2]
        - [asinh, 4, 2]
        - [acosh, 4, 2]
        - [atanh, 5, 2]
        - [exp, 3, 2]
        - [exp2, 3, 2]
        - [exp10, 3, 2]
        - [expm1, 3, 2]
        - [log, 3, 2]
        - [log2, 3, 2]
        - [log10, 3, 2]
        - [log1p, 2, 2]
        - [rsqrt, 2, 1]
        - [cbrt, 2, 2]
        - [erf, 16, 4]
        - [erfc, 16, 4]
        - [tgamma, 16, 4]
    let:
      # The embedded profile allows a float at least 4 ulp, and a half up to one more.
      bound: &bound if(T == half, HALF + if(embedded, 1, 0), if(embedded && T == float, max(ULPS, 4), ULPS))
    run: test_${F}(out, a)
    expect:
      out: ${F}(a[j]) within bound ulp

  - &extreme
    <<: *accuracy
    name: extreme values
    buffers:
      a: T[COUNT] = edges(0)

  - <<: *accuracy
    name: large angles
    description: Reducing them takes many more digits of pi than the type has.
    matrix:
      F, ULPS, HALF: [[sin, 4, 2], [cos, 4, 2], [tan, 5, 2.5]]
    buffers:
      a: T[COUNT] = cycle(1, -1, 1) * pow(T.max, random(0.2, 1))

  - <<: *accuracy
    name: near zeros and poles
    description: Beside 1, -1 and the multiples of pi / 2, a plain formula cancels most of its digits.
    matrix:
      F, ULPS, HALF, STEP:
        - [sin, 4, 2, M_PI_2]
        - [cos, 4, 2, M_PI_2]
        - [tan, 5, 2.5, M_PI_2]
        - [sinpi, 4, 2, 0.5]
        - [cospi, 4, 2, 0.5]
        - [tanpi, 6, 2, 0.5]
        - [acos, 4, 2, 1]
        - [acospi, 5, 2, 1]
        - [acosh, 4, 2, 1]
        - [atanh, 5, 2, 1]
        - [log, 3, 2, 1]
        - [log2, 3, 2, 1]
        - [log10, 3, 2, 1]
        - [log1p, 2, 2, 1]
        - [tgamma, 16, 4, 1]
    buffers:
      a: >-
        T[COUNT] = STEP * cycle(1, -1, 1, 2, -3, 1, 7, -10, 1, 22, 1001) *
        (1 + random(-1, 1) * pow(T.epsilon, random(0.2, 1)))

  - <<: *accuracy
    name: near overflow and underflow
    description: The arguments are around plus and minus EDGE, where the result leaves the type's range.
    matrix:
      F, ULPS, HALF, EDGE:
        exp: [exp, 3, 2, log(T.max)]
        exp2: [exp2, 3, 2, log2(T.max)]
        exp10: [exp10, 3, 2, log10(T.max)]
        expm1: [expm1, 3, 2, log(T.max)]
        sinh: [sinh, 4, 2, log(T.max)]
        cosh: [cosh, 4, 2, log(T.max)]
        erfc: [erfc, 16, 4, sqrt(log(T.max))]
        tgamma: [tgamma, 16, 4, gamma_edge]
    buffers:
      a: T[COUNT] = EDGE * cycle(1, -1, 1) * if(i % 2 == 0, random(0.99, 1.01), random(0.8, 1.3))

  - {<<: *accuracy, name: many ordinary values, tags: [slow], let: {COUNT: 49152, bound: *bound}}
  - {<<: *extreme, name: many extreme values, tags: [slow], let: {COUNT: 49152, bound: *bound}}

  - <<: *accuracy
    name: every half
    tags: [slow]
    matrix: {<<: *bounds, T: [half]}
    let: {COUNT: 65568, bound: *bound}
    buffers:
      a: T[COUNT] = as_half(ushort(i))

  - name: sqrt
    description: The square root of a double is correctly rounded.
    buffers:
      a: T[COUNT] = if(i < COUNT / 2, edges(0), random(0, 4))
    run: test_sqrt(out, a)
    expect:
      out: sqrt(a[j]) within if(T == double, 0, if(T == half, 1.5, if(embedded, 4, 3))) ulp

  - name: lgamma
    description: lgamma has no ulp bound, so a result that is far off skips the case.
    rule: c:math-functions
    tags: [loose]
    buffers:
      a: T[COUNT] = if(i % 2 == 0, random(0.01, 100), random(0.1, 0.9) - i % 9)
      out: T[6][COUNT] = UNWRITTEN
    let:
      UNWRITTEN: -1000
      EXACT: double[COUNT] = lgamma(a[i])
    steps:
      - run: test_lgamma(out, a)
        global: COUNT
        local: 1
        check: all(result(out)[n / COUNT][n % COUNT] != UNWRITTEN for n in 0..6 * COUNT)
      - requires: >-
          all(fabs(result(out)[n / COUNT][n % COUNT] - EXACT[n % COUNT]) <= 0.01 * max(1, fabs(EXACT[n % COUNT]))
          for n in 0..6 * COUNT)
