description: >
  Comparisons of vectors that feed other operators, which an optimiser keeps as vectors of single bits, give -1 or 0
  in each lane.
rule: [c:operators-relational, c:operators-logical]
options: -I .. -I ../overloads
source: |
  #include "rows.h"
  #define ALL(N, x, y, z) { \
      WIDE(float, N) left = GET(N, a), right = GET(N, b); \
      WIDE(int, N) whole = GET(N, c), less = left < right, odd = (whole & 1) != 0; \
      global int *to = out; \
      NEXT(N, int, to, less && odd) NEXT(N, int, to, less || odd) NEXT(N, int, to, less ^ odd) \
      NEXT(N, int, to, less == odd) NEXT(N, int, to, !less & odd) NEXT(N, int, to, !(left >= right)) \
      NEXT(N, int, to, less ? odd : whole > 0) NEXT(N, int, to, whole + less) \
      NEXT(N, int, to, SPELL(convert_, int, N, )(SPELL(convert_, float, N, )(less) * 3)) \
      NEXT(N, int, to, SPELL(convert_, int, N, )(SPELL(convert_, uchar, N, )(odd))) \
    }
  WIDE_KERNEL combine(global int *out, global const float *a, global const float *b, global const int *c) {
    FOR_WIDTHS(ALL, , , )
  }
functions:
  truth(holds, row): if(holds, if(row == 0, 1, -1), 0)
  less(at): a[at] < b[at]
  odd(at): (c[at] & 1) != 0
let:
  UNORDERED: if((device.single_fp_config & CL_FP_INF_NAN) != 0, nan, 0)
buffers:
  a: float[96] = if(i % 7 == 3, UNORDERED, rint(random(-2, 2)))
  b: float[96] = rint(random(-2, 2))
  c: int[96] = random(-100, 100)
  out: int[10][6][96]
run: combine(out, a, b, c)
global: 96
local: 1
expect:
  out[0]: truth(less(k) && odd(k), j)
  out[1]: truth(less(k) || odd(k), j)
  out[2]: truth(less(k) != odd(k), j)
  out[3]: truth(less(k) == odd(k), j)
  out[4]: truth(odd(k) && not less(k), j)
  out[5]: truth(not (a[k] >= b[k]), j)
  out[6]: truth(if(less(k), odd(k), c[k] > 0), j)
  out[7]: c[k] + truth(less(k), j)
  out[8]: 3 * truth(less(k), j)
  out[9]: uchar(truth(odd(k), j))
