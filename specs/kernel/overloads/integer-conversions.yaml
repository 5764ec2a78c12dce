description: Every conversion between integer types exists, with each rounding mode, and the mode changes nothing.
rule: [c:explicit-conversions, c:out-of-range-behavior]
matrix:
  FROM: [char, uchar, short, ushort, int, uint, long, ulong]
tags: ${if(FROM == char || FROM == uchar || FROM == uint || FROM == ulong, "slow", "quick")}
requires: has(FROM)
timeout: 5m
options: -I .. -I . -DFROM=${FROM}
source: |
  #include "rows.h"
  // The tables hold the plain result and the bits in which any mode differs from it, and then the same with _sat.
  #define MODE(N, TO, SUFFIX) other = SPELL(convert_, TO, N, SUFFIX)(value); differences |= other ^ plain;
  #define MODES(N, TO, SAT) { \
      WIDE(TO, N) plain = SPELL(convert_, TO, N, SAT)(value), other, differences = 0; \
      MODE(N, TO, SAT##_rte) MODE(N, TO, SAT##_rtz) MODE(N, TO, SAT##_rtp) MODE(N, TO, SAT##_rtn) \
      NEXT(N, TO, to, plain) NEXT(N, TO, to, differences) \
    }
  #define INTO(N, TO) { global TO *to = TO##s; MODES(N, TO, ) MODES(N, TO, _sat) }
  #define ALL(N, unused, y, z) \
    WIDE(FROM, N) value = GET(N, a); \
    INTO(N, char) INTO(N, uchar) INTO(N, short) INTO(N, ushort) INTO(N, int) INTO(N, uint) \
    WITH_LONG(INTO(N, long) INTO(N, ulong))
  WIDE_KERNEL convert(global const FROM *a, global char *chars, global uchar *uchars, global short *shorts,
                      global ushort *ushorts, global int *ints, global uint *uints,
                      global void *longs, global void *ulongs) {
    FOR_WIDTHS(ALL, , , )
  }
functions:
  converted(TO, value, table): "[TO(value), 0, clamp(value, TO.min, TO.max), 0][table]"
buffers:
  a: FROM[144] = if(i < 64, edges(0), random() >> (i % FROM.bits))
  chars: char[4][6][144]
  uchars: uchar[4][6][144]
  shorts: short[4][6][144]
  ushorts: ushort[4][6][144]
  ints: int[4][6][144]
  uints: uint[4][6][144]
  longs: long[4][6][144]
  ulongs: ulong[4][6][144]
run: convert(a, chars, uchars, shorts, ushorts, ints, uints, longs, ulongs)
global: 144
local: 1
expect:
  chars: converted(char, a[k], i)
  uchars: converted(uchar, a[k], i)
  shorts: converted(short, a[k], i)
  ushorts: converted(ushort, a[k], i)
  ints: converted(int, a[k], i)
  uints: converted(uint, a[k], i)
  longs: if(has(long), converted(long, a[k], i), _)
  ulongs: if(has(long), converted(ulong, a[k], i), _)
