description: The other functions with an ulp bound are within it for every one of the 2^32 floats.
import: exhaustive-parts.yaml
cases:
  - name: math
    matrix:
      F, ULPS:
        tan: [tan, 5]
        sinpi: [sinpi, 4]
        cospi: [cospi, 4]
        tanpi: [tanpi, 6]
        asin: [asin, 4]
        acos: [acos, 4]
        atan: [atan, 5]
        asinpi: [asinpi, 5]
        acospi: [acospi, 5]
        atanpi: [atanpi, 5]
        sinh: [sinh, 4]
        cosh: [cosh, 4]
        tanh: [tanh, 5]
        asinh: [asinh, 4]
        acosh: [acosh, 4]
        atanh: [atanh, 5]
        exp2: [exp2, 3]
        exp10: [exp10, 3]
        expm1: [expm1, 3]
        log2: [log2, 3]
        log10: [log10, 3]
        log1p: [log1p, 2]
        cbrt: [cbrt, 2]
        erf: [erf, 16]
        erfc: [erfc, 16]
        tgamma: [tgamma, 16]
      PART: 0..64
    steps:
      - for: turn in 0..TURNS
        steps:
          - do: launch(turn)
            expect:
              out: allowed(turn, i) within bound(ULPS) ulp

  - name: angles
    rule: [c:common-functions, c:relative-error-as-ulps]
    requires: opencl >= 2.2
    matrix:
      F: [degrees, radians]
      PART: 0..64
    steps:
      - for: turn in 0..TURNS
        steps:
          - do: launch(turn)
            expect:
              out: allowed(turn, i) within 2 ulp

  - name: fast
    description: These may flush subnormals on any device.
    rule: [c:table-builtin-half-native-math, c:table-ulp-float-math]
    matrix:
      F: [half_exp, half_exp2, half_exp10, half_log, half_log2, half_log10, half_recip, half_sqrt, half_rsqrt]
      PART: 0..64
    let: {has_subnormals: false}
    steps:
      - for: turn in 0..TURNS
        steps:
          - do: launch(turn)
            expect:
              out: allowed(turn, i) within 8192 ulp or FLT_MIN abs

  - name: fast trigonometry
    description: The operand must be at most 65536 in size.
    rule: [c:table-builtin-half-native-math, c:table-ulp-float-math]
    matrix:
      F: [half_sin, half_cos, half_tan]
      PART: 0..64
    where: PART % 32 < 18
    let: {has_subnormals: false}
    steps:
      - for: turn in 0..TURNS
        steps:
          - when: fabs(operand(turn, 0)) < 65536
            do: launch(turn)
            expect:
              out: allowed(turn, i) within 8192 ulp or FLT_MIN abs
          - when: fabs(operand(turn, 0)) == 65536
            do: launch(turn)
            expect:
              out[0]: allowed(turn, 0) within 8192 ulp
