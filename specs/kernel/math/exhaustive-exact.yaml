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
          - do: launch(turn)
            expect:
              out: allowed(turn, i)

  - name: sign
    description: A NaN gives a zero of either sign.
    rule: c:common-functions
    matrix:
      PART: 0..64
    let: {F: '"sign"'}
    steps:
      - for: turn in 0..TURNS
        steps:
          - do: launch(turn)
            expect:
              out: if(!is_finite(turn) && isnan(operand(turn, i)), one_of(0.0, -0.0), allowed(turn, i))

  - name: ilogb
    description: The driver chooses what a zero and a NaN give.
    matrix:
      PART: 0..64
    source: &whole |
      kernel void sweep(global int *out, uint first) {
        out[get_global_id(0)] = ${F}(as_float(first + (uint)get_global_id(0)));
      }
    let: {F: '"ilogb"'}
    functions:
      is_chosen(turn, n): "!isnormal(operand(turn, 0)) && (operand(turn, n) == 0 || isnan(operand(turn, n)))"
    buffers:
      out: int[COUNT]
    steps:
      - for: turn in 0..TURNS
        steps:
          - do: launch(turn)
            expect:
              out: if(may_flush(turn) || is_chosen(turn, i), _, right(operand(turn, i)))

  - name: class
    rule: c:relational-functions
    matrix:
      F: [isfinite, isinf, isnan, isnormal, signbit]
      PART: 0..64
    source: *whole
    functions:
      right(x): int(${F}(x))
    buffers:
      out: int[COUNT]
    steps:
      - for: turn in 0..TURNS
        steps:
          - do: launch(turn)
            expect:
              out: allowed(turn, i)
