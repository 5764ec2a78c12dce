description: Doubles become unsigned integers by each rounding mode, and small integers become doubles exactly.
rule: [c:explicit-conversions, c:rounding-modes, c:out-of-range-behavior]
requires: has(double)
timeout: 5m
options: -I .. -I .
source: |
  #include "rows.h"
  #define ONE(N, TO, SUFFIX) NEXT(N, TO, to, SPELL(convert_, TO, N, SUFFIX)(value))
  #define MODES(N, TO, SAT) \
    ONE(N, TO, SAT) ONE(N, TO, SAT##_rte) ONE(N, TO, SAT##_rtz) ONE(N, TO, SAT##_rtp) ONE(N, TO, SAT##_rtn)
  #define NARROW(N, TO, y, z) WIDE(double, N) value = GET(N, a); global TO *to = out; MODES(N, TO, ) MODES(N, TO, _sat)
  #define KERNEL(TO) WIDE_KERNEL to_##TO(global TO *out, global const double *a) { FOR_WIDTHS(NARROW, TO, , ) }
  KERNEL(uchar) KERNEL(ushort) KERNEL(uint) KERNEL(ulong)
  #define FROM(N, T) { WIDE(T, N) value = GET(N, T##s); MODES(N, double, ) }
  #define WIDEN(N, x, y, z) global double *to = out; FROM(N, char) FROM(N, uchar) FROM(N, short) FROM(N, ushort)
  WIDE_KERNEL widen(global double *out, global const char *chars, global const uchar *uchars,
                    global const short *shorts, global const ushort *ushorts) {
    FOR_WIDTHS(WIDEN, , , )
  }
global: 240
local: 1
cases:
  - name: to
    matrix:
      TO: [uchar, ushort, uint, ulong]
    let:
      WHOLE: double[5][240] = [trunc(a[j]), rint(a[j]), trunc(a[j]), ceil(a[j]), floor(a[j])][i]
    buffers:
      # Special values but NaN; quarters around the limits; values of every size.
      a: >-
        double[240] = if(i < 64, fmax(edges(0), -inf),
        if(i < 128, if(i < 96, 0, TO.max) + (i % 32 - 16) / 4.0, random(-0.1, 1) * exp2(random(0, TO.bits + 1))))
      out: TO[10][6][240]
    run: to_${TO}(out, a)
    expect:
      out: if(i >= 5 || (WHOLE[i % 5][k] >= 0 && WHOLE[i % 5][k] < TO.max + 1), convert_${TO}_sat(WHOLE[i % 5][k]), _)
  - name: from small integers
    buffers:
      chars: char[240] = edges(0)
      uchars: uchar[240] = edges(0)
      shorts: short[240] = edges(0)
      ushorts: ushort[240] = edges(0)
      out: double[20][6][240]
    run: widen(out, chars, uchars, shorts, ushorts)
    expect:
      out[0..5]: chars[k]
      out[5..10]: uchars[k]
      out[10..15]: shorts[k]
      out[15..20]: ushorts[k]
