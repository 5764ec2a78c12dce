description: >
  Comparisons and logical operators give 1 or 0 for scalars, and -1 or 0 in each lane of a signed vector of the same
  size. A NaN is unequal to everything, and true.
rule: [c:operators-relational, c:operators-equality]
matrix:
  T: [char, ushort, int, ulong, float, double, half]
tags: ${if(T.bits == 16 && T != half, "slow", "quick")}
requires:
  - opencl >= 1.1
  - has(T)
  - T != float || (device.single_fp_config & CL_FP_INF_NAN) != 0
  - T != half || (device.half_fp_config & CL_FP_INF_NAN) != 0
options: -I .. -DT=${T}
source: |
  #include "widths.h"
  typedef global ${TRUTH} *Truths;

  WIDE_KERNEL compare(Truths equal, Truths unequal, Truths less, Truths at_most, Truths greater, Truths at_least,
                      global const T *a, global const T *b) {
    FILL(equal, INFIX, ==)
    FILL(unequal, INFIX, !=)
    FILL(less, INFIX, <)
    FILL(at_most, INFIX, <=)
    FILL(greater, INFIX, >)
    FILL(at_least, INFIX, >=)
  }

  WIDE_KERNEL logic(Truths both, Truths either, Truths opposite, global const T *a, global const T *b) {
    FILL(both, INFIX, &&)
    FILL(either, INFIX, ||)
    FILL(opposite, PREFIX, !)
  }
let:
  TRUTH: if(T.bits == 8, char, if(T.bits == 16, short, if(T.bits == 32, int, long)))
  yes: [1, -1, -1, -1, -1, -1]
buffers:
  a: T[4128] = edges(0)
  b: T[4128] = edges(1)
global: 4128
local: 1
cases:
  - &comparisons
    name: comparisons
    buffers:
      equal: TRUTH[6][4128]
      unequal: TRUTH[6][4128]
      less: TRUTH[6][4128]
      at_most: TRUTH[6][4128]
      greater: TRUTH[6][4128]
      at_least: TRUTH[6][4128]
    run: compare(equal, unequal, less, at_most, greater, at_least, a, b)
    expect:
      equal: if(a[j] == b[j], yes[i], 0)
      unequal: if(a[j] != b[j], yes[i], 0)
      less: if(a[j] < b[j], yes[i], 0)
      at_most: if(a[j] <= b[j], yes[i], 0)
      greater: if(a[j] > b[j], yes[i], 0)
      at_least: if(a[j] >= b[j], yes[i], 0)

  - &logic
    name: logic
    rule: [c:operators-logical, c:operators-logical-unary]
    buffers:
      both: TRUTH[6][4128]
      either: TRUTH[6][4128]
      opposite: TRUTH[6][4128]
    run: logic(both, either, opposite, a, b)
    expect:
      both: if(a[j] != 0 && b[j] != 0, yes[i], 0)
      either: if(a[j] != 0 || b[j] != 0, yes[i], 0)
      opposite: if(a[j] == 0, yes[i], 0)

  - {<<: *comparisons, name: comparisons in other types, tags: [slow], matrix: &others {T: [uchar, short, uint, long]}}
  - {<<: *logic, name: logic in other types, tags: [slow], matrix: *others}
