description: as_type keeps every bit between each two types of one size, at every width.
rule: c:reinterpreting-types-using-as_type-and-as_typen
matrix:
  SIGNED, REAL: {16-bit: [short, half], 32-bit: [int, float], 64-bit: [long, double]}
requires: has(SIGNED) && has(REAL)
timeout: 5m
options: -I .. -I .
source: |
  #include "rows.h"
  #define AS(N, TO, FROM) { global TO *to = TO##s + table; PUT(N, to, SPELL(as_, TO, N, )(GET(N, FROM##_in))); }
  #define FROM(N, T) AS(N, ${SIGNED}, T) AS(N, u${SIGNED}, T) AS(N, ${REAL}, T) table += 6 * get_global_size(0);
  #define ALL(N, x, y, z) size_t table = 0; FROM(N, ${SIGNED}) FROM(N, u${SIGNED}) FROM(N, ${REAL})
  WIDE_KERNEL reinterpret(global ${SIGNED} *${SIGNED}s, global u${SIGNED} *u${SIGNED}s, global ${REAL} *${REAL}s,
                          global const ${SIGNED} *${SIGNED}_in, global const u${SIGNED} *u${SIGNED}_in,
                          global const ${REAL} *${REAL}_in) {
    FOR_WIDTHS(ALL, , , )
  }
buffers:
  # Multiplying makes signalling NaNs quiet: a device need not support them.
  a: REAL[96] = edges(0) * 1
  signed: SIGNED[3][6][96]
  unsigned: u${SIGNED}[3][6][96]
  reals: REAL[3][6][96]
run: reinterpret(signed, unsigned, reals, a, a, a)
global: 96
local: 1
expect:
  signed: as_${SIGNED}(a[k])
  unsigned: as_u${SIGNED}(a[k])
  reals: a[k]
