description: >-
  Bitwise operators work on each bit. A shift's count is taken modulo the width, which for a scalar is at least an
  int's.
rule: c:operators-bitwise
matrix:
  T: [char, ushort, int, ulong]
tags: ${if(T.bits == 16, "slow", "quick")}
requires: [opencl >= 1.1, has(T)]
options: -I .. -DT=${T}
source: |
  #include "widths.h"
  WIDE_KERNEL bitwise(global T *both, global T *either, global T *one, global T *flipped,
                      global const T *a, global const T *b) {
    FILL(both, INFIX, &)
    FILL(either, INFIX, |)
    FILL(one, INFIX, ^)
    FILL(flipped, PREFIX, ~)
  }

  #define BY_SCALAR(N, OP) (GET(N, a) OP FIRST(N, b))
  #define SHIFTS(name, FORM) \
    WIDE_KERNEL name(global T *left, global T *right, global const T *a, global const T *b) { \
      FILL(left, FORM, <<) \
      FILL(right, FORM, >>) \
    }
  SHIFTS(by_vector, INFIX) SHIFTS(by_scalar, BY_SCALAR)
buffers:
  a: T[4320] = edges(0)
  b: T[4320] = edges(1)
global: 4320
local: 1
cases:
  - &bitwise
    name: bitwise
    buffers:
      both: T[6][4320]
      either: T[6][4320]
      one: T[6][4320]
      flipped: T[6][4320]
    run: bitwise(both, either, one, flipped, a, b)
    expect:
      both: a[j] & b[j]
      either: a[j] | b[j]
      one: a[j] ^ b[j]
      flipped: T(-1 - a[j])

  - &shifts
    name: shifts
    rule: c:operators-shift
    matrix: &counts
      BY: [vector, scalar]
    let:
      shared: if("${BY}" == "scalar", [1, 2, 3, 4, 8, 16], [1, 1, 1, 1, 1, 1])
    buffers:
      counts: int[6][4320] = b[j - j % shared[i]] & (if(i == 0, max(T.bits, 32), T.bits) - 1)
      left: T[6][4320]
      right: T[6][4320]
    run: by_${BY}(left, right, a, b)
    expect:
      left: T(a[j] << counts[i][j])
      right: a[j] >> counts[i][j]

  - {<<: *bitwise, name: bitwise in other types, tags: [slow], matrix: &others {T: [uchar, short, uint, long]}}
  - {<<: *shifts, name: shifts in other types, tags: [slow], matrix: {<<: [*others, *counts]}}
