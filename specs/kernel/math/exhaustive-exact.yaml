description: The functions with an exact result give it for every one of the 2^32 floats, down to the sign of a zero.
import: exhaustive-parts.yaml
rule: [c:math-functions, c:relative-error-as-ulps]
cases:
  - name: real
    matrix:
      F: [ceil, floor, trunc, round, rint, fabs, logb]
      PART: 0..64
    steps:
      - for: turn in 0..TURNS
        steps:
          - when: is_judged(turn)
            run: sweep(out, first(turn))
            global: COUNT
            expect:
              out: ${F}(operand(turn, i))

  - name: sign
    description: NaNs, which give a zero of either sign, are left out.
    rule: c:common-functions
    matrix:
      PART: 0..64
    let: {F: '"sign"'}
    steps:
      - for: turn in 0..TURNS
        steps:
          - when: is_judged(turn) && isfinite(operand(turn, 0))
            run: sweep(out, first(turn))
            global: COUNT
            expect:
              out: sign(operand(turn, i))

  - name: ilogb
    description: The driver chooses what a zero and a NaN give.
    matrix:
      PART: 0..64
    source: &whole |
      kernel void sweep(global int *out, uint first) {
        out[get_global_id(0)] = ${F}(as_float(first + (uint)get_global_id(0)));
      }
    let: {F: '"ilogb"'}
    buffers:
      out: int[COUNT]
    steps:
      - for: turn in 0..TURNS
        steps:
          - when: is_judged(turn) && isfinite(operand(turn, 0))
            run: sweep(out, first(turn))
            global: COUNT
            expect:
              out: if(operand(turn, i) == 0, _, ilogb(operand(turn, i)))

  - name: class
    rule: c:relational-functions
    matrix:
      F: [isfinite, isinf, isnan, isnormal, signbit]
      PART: 0..64
    source: *whole
    buffers:
      out: int[COUNT]
    steps:
      - for: turn in 0..TURNS
        steps:
          - when: is_judged(turn)
            run: sweep(out, first(turn))
            global: COUNT
            expect:
              out: int(${F}(operand(turn, i)))
