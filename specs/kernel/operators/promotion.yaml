description: >
  Scalars follow C: small integers are promoted to int, mixed signs compare as unsigned, and &&, || and ?: leave an
  operand unevaluated. Vectors are not promoted, and their logical operators evaluate both sides.
rule: c:usual-arithmetic-conversions
buffers:
  out: int[len(want)]
run: evaluate(out, char(-1), uchar(200), int(-1), uint(1))
expect:
  out: want
cases:
  - name: promotion
    source: |
      kernel void evaluate(global int *out, char minus, uchar big, int negative, uint one) {
        out[0] = big + big;
        out[1] = ((uchar2)big + (uchar2)big).y;
        out[2] = ~big;
        out[3] = big << 4;
        out[4] = minus < big;
        out[5] = negative < one;
        out[6] = negative / (one + one);
        out[7] = negative / 2 + big * 0.5f;
        out[8] = sizeof(minus + minus);
        out[9] = sizeof((char4)minus + (char4)minus);
      }
    let:
      want: [400, 144, -201, 3200, 1, 0, INT_MAX, 100, 4, 4]

  - name: lazy operands
    rule: [c:operators-logical, c:operators-ternary-selection, c:operators-comma]
    source: |
      kernel void evaluate(global int *out, char minus, uchar big, int negative, uint one) {
        int a = 0, b = 0, c = 0, d = 0, e = 0;
        int2 v = 0;
        out[0] = !one && ++a;
        out[1] = one || ++b;
        out[2] = minus ? ++c : ++d;
        out[3] = (e += big, e + negative);
        out[4] = ((int2)0 && ++v).x;
        out[5] = a;
        out[6] = b;
        out[7] = d;
        out[8] = v.y;
      }
    let:
      want: [0, 1, 1, 199, 0, 0, 0, 0, 1]
