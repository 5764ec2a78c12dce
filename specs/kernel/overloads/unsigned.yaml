description: select, bitselect, the choice operator and ctz are right for the unsigned types, at every width.
rule: [c:relational-functions, c:operators-ternary-selection, c:integer-functions]
matrix:
  T: [uchar, ushort, uint, ulong]
requires: has(T)
timeout: 5m
options: -I .. -I . ${if(has("CL3.0"), "-cl-std=CL3.0", if(has("CL2.0"), "-cl-std=CL2.0", ""))}
source: |
  #include "rows.h"
  #if __OPENCL_C_VERSION__ < 200
  #define ctz(value) (value)
  #endif
  #define ALL(N, T, SIGNED, unused) \
    WIDE(T, N) left = GET(N, a), right = GET(N, b), choice = GET(N, c); \
    WIDE(SIGNED, N) signed_choice = SPELL(as_, SIGNED, N, )(choice); \
    global T *to = out; \
    NEXT(N, T, to, select(left, right, choice)) NEXT(N, T, to, select(left, right, signed_choice)) \
    NEXT(N, T, to, choice ? right : left) NEXT(N, T, to, signed_choice ? right : left) \
    NEXT(N, T, to, bitselect(left, right, choice)) NEXT(N, T, to, ctz(choice))
  #define KERNEL(T, SIGNED) \
    WIDE_KERNEL of_##T(global T *out, global const T *a, global const T *b, global const T *c) { \
      FOR_WIDTHS(ALL, T, SIGNED, ) \
    }
  KERNEL(uchar, char) KERNEL(ushort, short) KERNEL(uint, int) WITH_LONG(KERNEL(ulong, long))
buffers:
  a: T[240] = random()
  b: T[240] = random()
  c: T[240] = if(i < 64, edges(0), if(i % 5 == 4, 0, T(random() << (i % T.bits))))
  out: T[6][6][240]
run: of_${T}(out, a, b, c)
global: 240
local: 1
expect:
  out[0..4]: if(if(j == 0, c[k] != 0, c[k] > T.max / 2), b[k], a[k])
  out[4]: bitselect(a[k], b[k], c[k])
  out[5]: if(has("CL2.0") || has("CL3.0"), ctz(c[k]), _)
