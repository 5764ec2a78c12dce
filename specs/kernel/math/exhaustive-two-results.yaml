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
cases:
  - name: sincos
    let: {F: '"sincos"', SECOND: float}
    steps:
      - for: turn in 0..TURNS
        steps:
          - when: is_judged(turn)
            run: sweep(out, second, first(turn))
            global: COUNT
            expect:
              out: sin(operand(turn, i)) within 4 ulp
              second: cos(operand(turn, i)) within 4 ulp

  - name: modf
    let: {F: '"modf"', SECOND: float}
    steps:
      - for: turn in 0..TURNS
        steps:
          - when: is_judged(turn)
            run: sweep(out, second, first(turn))
            global: COUNT
            expect:
              out: modf(operand(turn, i))
              second: modf_whole(operand(turn, i))

  - name: frexp
    let: {F: '"frexp"', SECOND: int}
    steps:
      - for: turn in 0..TURNS
        steps:
          - when: is_judged(turn)
            run: sweep(out, second, first(turn))
            global: COUNT
            expect:
              out: frexp(operand(turn, i))
              second: frexp_exponent(operand(turn, i))

  - name: fract
    requires: (device.single_fp_config & CL_FP_ROUND_TO_NEAREST) != 0
    let: {F: '"fract"', SECOND: float}
    steps:
      - for: turn in 0..TURNS
        steps:
          - when: is_judged(turn) && isfinite(operand(turn, 0))
            run: sweep(out, second, first(turn))
            global: COUNT
            expect:
              out: fract(operand(turn, i)) within 0 ulp
              second: fract_floor(operand(turn, i))

  - name: lgamma_r
    description: Only the sign is judged, since the logarithm has no ulp bound. Another spec has the poles.
    let: {F: '"lgamma_r"', SECOND: int}
    steps:
      - for: turn in 0..TURNS
        steps:
          - when: is_judged(turn) && isfinite(operand(turn, 0))
            run: sweep(out, second, first(turn))
            global: COUNT
            expect:
              second: if(operand(turn, i) <= 0 && operand(turn, i) == floor(operand(turn, i)), _, lgamma_sign(operand(turn, i)))
