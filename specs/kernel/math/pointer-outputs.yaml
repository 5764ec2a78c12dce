description: Math functions with a second result store it through a pointer into any writable address space.
rule: [c:math-functions, c:relative-error-as-ulps]
matrix:
  T: [float, double, half]
  SPACE: [private, local, global, generic]
tags: ${if(T == double && contains("${SPACE}", "al"), "slow", "quick")}
requires:
  - opencl >= 1.1
  - has(T)
  - (if(T == half, device.half_fp_config, device.single_fp_config) & CL_FP_INF_NAN) != 0
  - not generic || has("__opencl_c_generic_address_space")
timeout: 5m
source_file: pointer-outputs.cl
options: -I .. -DT=${T} -DSPACE=IN_${SPACE} ${if(generic, if(has("CL3.0"), "-cl-std=CL3.0", "-cl-std=CL2.0"), "")}
let:
  generic: '"${SPACE}" == "generic"'
  COUNT: 480
buffers:
  a: T[COUNT] = if(i < COUNT / 2, edges(0), random(-50, 50))
  b: T[COUNT] = random(-2, 2)
  out: T[6][COUNT]
  second: T[6][COUNT]
  room: long16[if("${SPACE}" == "private", 1, 3 * COUNT)]
global: COUNT
local: 1
cases:
  - name: fract
    requires: >-
      T == double || (if(T == half, device.half_fp_config, device.single_fp_config) & CL_FP_ROUND_TO_NEAREST) != 0
    buffers:
      a: T[COUNT] = if(i < COUNT / 2, clamp(edges(0), T.min, T.max), random(-50, 50))
    run: test_fract(out, second, a, b, room)
    expect:
      out: fract(a[j]) within 0 ulp
      second: fract_floor(a[j])

  - name: fract of zeros and infinities
    rule: c:additional-requirements-beyond-c99-tc2
    matrix: {SPACE: [private]}
    buffers:
      a: T[COUNT] = cycle(0.0, -0.0, inf, -inf, nan)
    run: test_fract(out, second, a, b, room)
    expect:
      out: cycle(0.0, -0.0, 0.0, -0.0, nan)
      second: a[j]

  - name: modf
    run: test_modf(out, second, a, b, room)
    expect:
      out: modf(a[j])
      second: modf_whole(a[j])

  - &sincos
    name: sincos
    buffers:
      a: T[COUNT] = random(-50, 50)
    run: test_sincos(out, second, a, b, room)
    expect:
      out: sin(a[j]) within if(T == half, 2, 4) ulp
      second: cos(a[j]) within if(T == half, 2, 4) ulp

  - <<: *sincos
    name: sincos of extreme values
    matrix: {SPACE: [private]}
    buffers:
      a: T[COUNT] = edges(0)

  - name: sincos of zero
    rule: c:edge-case-behavior
    matrix: {SPACE: [private]}
    buffers:
      a: T[COUNT] = cycle(0.0, -0.0, -0.0)
    run: test_sincos(out, second, a, b, room)
    expect:
      out: a[j]
      second: 1

  - name: frexp
    buffers:
      second: int[6][COUNT]
    run: test_frexp(out, second, a, b, room)
    expect:
      out: frexp(a[j])
      second: frexp_exponent(a[j])

  - name: lgamma_r
    description: The sign is exact. The logarithm has no ulp bound, so one that is far off skips the case.
    buffers:
      a: T[COUNT] = if(i % 2 == 0, random(0.01, 100), random(0.1, 0.9) - i % 9)
      second: int[6][COUNT]
      out: T[6][COUNT] = UNWRITTEN
    let:
      UNWRITTEN: -1000
      EXACT: double[COUNT] = lgamma(a[i])
    steps:
      - run: test_lgamma_r(out, second, a, b, room)
        global: COUNT
        local: 1
        expect:
          second: lgamma_sign(a[j])
        check: all(result(out)[n / COUNT][n % COUNT] != UNWRITTEN for n in 0..6 * COUNT)
      - requires: >-
          all(fabs(result(out)[n / COUNT][n % COUNT] - EXACT[n % COUNT]) <= 0.01 * max(1, fabs(EXACT[n % COUNT]))
          for n in 0..6 * COUNT)

  - name: lgamma_r gives the sign 0 at a pole
    rule: c:additional-requirements-beyond-c99-tc2
    matrix: {SPACE: [private]}
    buffers:
      a: T[COUNT] = cycle(0.0, -0.0, -1, -2, -101)
      second: int[6][COUNT]
    run: test_lgamma_r(out, second, a, b, room)
    expect:
      out: inf
      second: 0

  - &remquo
    name: remquo
    description: The quotient has the right sign and its lowest seven bits; the higher ones are the driver's choice.
    buffers:
      a: T[COUNT] = random(-50, 50)
      second: int[6][COUNT]
    run: test_remquo(out, second, a, b, room)
    expect:
      out: remainder(a[j], b[j])
      second: result(second)[i][j] / 128 * 128 + remquo_quotient(a[j], b[j])

  - <<: *remquo
    name: remquo of special values
    rule: c:additional-requirements-beyond-c99-tc2
    matrix: {SPACE: [private]}
    let: {COUNT: 4320}
    buffers:
      a: T[COUNT] = edges(0)
      b: T[COUNT] = edges(1)
      second: int[6][COUNT]
