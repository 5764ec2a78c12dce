description: mul24 and mad24 give the low 32 bits of the product of factors that fit in 24 bits.
rule: c:table-builtin-fast-integer
requires: opencl >= 1.1
matrix:
  T: [int, uint]
options: -I .. -DT=${T}
source: |
  #include "widths.h"
  BINARY(mul24) TERNARY(mad24)
buffers:
  # The top 24 bits of special values, or their low 24 bits.
  a: T[4320] = if(i % 128 < 64, edges(0), T(edges(0) << 8)) >> 8
  b: T[4320] = if(i % 3 == 0, edges(1), T(edges(1) << 8)) >> 8
  out: T[6][4320]
global: 4320
local: 1
cases:
  - name: mul24
    run: test_mul24(out, a, b)
    expect:
      out: T(a[j] * b[j])

  - name: mad24
    buffers:
      c: T[4320] = random()
    run: test_mad24(out, a, b, c)
    expect:
      out: T(a[j] * b[j] + c[j])
