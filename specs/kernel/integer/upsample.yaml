description: upsample joins a high half, which may be signed, and an unsigned low half.
rule: c:integer-functions
matrix:
  HIGH, LOW, WHOLE:
    - [char, uchar, short]
    - [uchar, uchar, ushort]
    - [short, ushort, int]
    - [ushort, ushort, uint]
    - [int, uint, long]
    - [uint, uint, ulong]
requires: [opencl >= 1.1, has(WHOLE)]
options: -I ..
source: |
  #include "widths.h"
  KERNEL2(join, ${WHOLE}, ${HIGH}, ${LOW}, CALL2, upsample)
buffers:
  a: HIGH[4320] = edges(0)
  b: LOW[4320] = edges(1)
  out: WHOLE[6][4320]
run: join(out, a, b)
global: 4320
local: 1
expect:
  out: (a[j] << HIGH.bits) + b[j]
