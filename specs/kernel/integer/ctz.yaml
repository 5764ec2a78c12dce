description: ctz counts the zeros below the lowest set bit, and gives the type's width for zero.
rule: c:integer-functions
matrix:
  T: [char, uchar, short, ushort, int, uint, long, ulong]
tags: ${if(T.min == 0, "slow", "quick")}
requires:
  - has(T)
  - has("CL2.0") || has("CL3.0")
options: -I .. -DT=${T} -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  #include "widths.h"
  UNARY(ctz)
buffers:
  a: T[480] = if(i < 64, edges(0), T(random() << (i % T.bits)))
  out: T[6][480]
run: test_ctz(out, a)
global: 480
local: 1
expect:
  out: ctz(a[j])
