description: The functions with a second result give both rightly for every one of the 2^32 floats.
import: exhaustive-parts.yaml
rule: [c:math-functions, c:relative-error-as-ulps]
matrix:
  PART: 0..64
source: |
  kernel void sweep(global float *out, global ${SECOND} *second, uint first) {
    size_t at = get_global_id(0);
    out[at] = ${F}(as_float(first + (uint)at), &second[at]);
  }
buffers:
  second: SECOND[COUNT]
functions:
  also(x): ${G}(x)
  also_allowed(turn, n): if(may_flush(turn), one_of(also(operand(turn, n)), also(0.0f), also(-0.0f)), also(operand(turn, n)))
procedures:
  launch(turn):
    - write: {out: poison, second: poison}
      run: sweep(out, second, first(turn))
      global: COUNT
cases:
  - name: sincos
    let: {F: '"sincos"', G: '"cos"', SECOND: float}
    steps:
      - for: turn in 0..TURNS
        steps:
          - do: launch(turn)
            expect:
              out: allowed(turn, i) within 4 ulp
              second: also_allowed(turn, i) within 4 ulp

  - name: modf
    let: {F: '"modf"', G: '"modf_whole"', SECOND: float}
    steps:
      - for: turn in 0..TURNS
        steps:
          - do: launch(turn)
            expect:
              out: allowed(turn, i)
              second: also_allowed(turn, i)

  - name: frexp
    let: {F: '"frexp"', G: '"frexp_exponent"', SECOND: int}
    steps:
      - for: turn in 0..TURNS
        steps:
          - do: launch(turn)
            expect:
              out: allowed(turn, i)
              second: also_allowed(turn, i)

  - name: fract
    requires: (device.single_fp_config & CL_FP_ROUND_TO_NEAREST) != 0
    let: {F: '"fract"', G: '"fract_floor"', SECOND: float}
    steps:
      - for: turn in 0..TURNS
        steps:
          - do: launch(turn)
            expect:
              out: allowed(turn, i) within 0 ulp
              second: also_allowed(turn, i)

  - name: lgamma_r
    description: >-
      Only the sign is judged, since the logarithm has no ulp bound. Another spec has the poles, among which is every
      float from -2^23 down, and what is not finite.
    where: PART < 51
    let: {F: '"lgamma_r"', G: '"lgamma_sign"', SECOND: int}
    functions:
      is_pole(x): x <= 0 && x == floor(x)
      is_judged(turn): is_finite(turn) && !may_flush(turn) && operand(turn, 0) > -0x1p23
      has_poles(turn): operand(turn, 0) == 0 || operand(turn, 0) <= -1
    steps:
      - for: turn in 0..TURNS
        steps:
          - when: is_judged(turn) && has_poles(turn)
            do: launch(turn)
            expect:
              second: if(is_pole(operand(turn, i)), _, also(operand(turn, i)))
          - when: is_judged(turn) && !has_poles(turn)
            do: launch(turn)
            expect:
              second: if(operand(turn, 0) > 0, 1, -1)
