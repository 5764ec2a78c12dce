description: >-
  A scalar on either side of a vector is widened to it, and a compound assignment does what its operator does.
rule: [c:usual-arithmetic-conversions, c:operators-assignment]
requires: [opencl >= 1.1, has(T)]
options: -I .. -DT=${T} -DIS_INTEGER=${if(is_integer, 1, 0)}
source: |
  #include "widths.h"
  #define SCALAR_RIGHT(N, OP) (GET(N, a) OP FIRST(N, b))
  #define SCALAR_LEFT(N, OP) (FIRST(N, a) OP GET(N, b))
  #define ARITHMETIC(N, to, y, z) { \
    WIDE(T, N) x = GET(N, a); \
    x += GET(N, b); x *= (T)3; x -= FIRST(N, b); \
    PUT(N, to, x); \
  }
  #define BITS(N, to, y, z) { \
    WIDE(T, N) x = GET(N, a); \
    x <<= 2; x |= GET(N, b); x ^= FIRST(N, b); x /= (T)3; x &= (T)29; x >>= 1; x %= GET(N, b); \
    PUT(N, to, x); \
  }

  WIDE_KERNEL mixed(global T *product, global T *difference, global T *assigned, global T *bits,
                    global const T *a, global const T *b) {
    FILL(product, SCALAR_RIGHT, *)
    FILL(difference, SCALAR_LEFT, -)
    FOR_WIDTHS(ARITHMETIC, assigned, , )
  #if IS_INTEGER
    FOR_WIDTHS(BITS, bits, , )
  #endif
  }
let:
  is_integer: T != float && T != double && T != half
  widths: [1, 2, 3, 4, 8, 16]
  # Small enough that every result is exact in every type.
  x: int[240] = random(7, 20)
  y: int[240] = random(1, 6)
buffers:
  a: T[240] = x[i]
  b: T[240] = y[i]
  product: T[6][240]
  difference: T[6][240]
  assigned: T[6][240]
  bits: T[6][240]
run: mixed(product, difference, assigned, bits, a, b)
global: 240
local: 1
expect:
  product: x[j] * y[j - j % widths[i]]
  difference: x[j - j % widths[i]] - y[j]
  assigned: (x[j] + y[j]) * 3 - y[j - j % widths[i]]
  bits: if(is_integer, ((int((((x[j] << 2) | y[j]) ^ y[j - j % widths[i]]) / 3) & 29) >> 1) % y[j], poison)
cases:
  - name: one type of each size
    matrix:
      T: [char, ushort, int, ulong, float, half]

  - name: other types
    tags: [slow]
    matrix:
      T: [uchar, short, uint, long, double]
