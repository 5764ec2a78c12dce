description: Integer arithmetic is exact, wraps for unsigned types, and divides toward zero.
rule: c:operators-arithmetic
matrix:
  T: [char, ushort, int, ulong]
tags: ${if(T == short, "slow", "quick")}
requires: [opencl >= 1.1, has(T)]
timeout: 5m
options: -I .. -DT=${T}
source: |
  #include "widths.h"
  KERNEL2(add, T, T, T, INFIX, +)
  KERNEL2(subtract, T, T, T, INFIX, -)
  KERNEL2(multiply, T, T, T, INFIX, *)

  WIDE_KERNEL divide(global T *quotient, global T *rest, global const T *a, global const T *b) {
    FILL(quotient, INFIX, /)
    FILL(rest, INFIX, %)
  }

  #define BY_CONSTANT(N, OPERATION) (GET(N, a) OPERATION)
  WIDE_KERNEL by_constants(global T *by_7, global T *by_16, global T *rest_10, global T *rest_16, global const T *a) {
    FILL(by_7, BY_CONSTANT, / (T)-7)
    FILL(by_16, BY_CONSTANT, / (T)16)
    FILL(rest_10, BY_CONSTANT, % (T)10)
    FILL(rest_16, BY_CONSTANT, % (T)16)
  }

  // Stores the value of the expression, and then what the variable holds.
  #define CHANGE(N, to, BEFORE, AFTER) { WIDE(T, N) x = GET(N, a); PUT(N, to, BEFORE x AFTER); PUT(N, to##_left, x); }
  WIDE_KERNEL by_one(global T *negated, global T *up, global T *up_left, global T *down, global T *down_left,
                     global const T *a) {
    FILL(negated, PREFIX, - +)
    FOR_WIDTHS(CHANGE, up, ++, )
    FOR_WIDTHS(CHANGE, down, , --)
  }
buffers:
  a: T[4320] = edges(0)
  other: T[4320] = if(i < 4096, edges(1), random() >> (i % T.bits))
  out: T[6][4320]
global: 4320
local: 1
cases:
  - &exact
    name: exact or wrapped
    description: Pairs are left out that overflow a signed type, as two ushort scalars can once they are promoted.
    matrix: &operators
      KERNEL, OP: {add: [add, +], subtract: [subtract, "-"], multiply: [multiply, "*"]}
    let:
      least: if(T.min < 0, T.min, -T.max)
      most: if(T.min < 0, T.max, if(T == ushort, INT_MAX, T.max * T.max + T.max))
    buffers:
      b: T[4320] = if(a[i] ${OP} other[i] >= least && a[i] ${OP} other[i] <= most, other[i], 0)
    run: ${KERNEL}(out, a, b)
    expect:
      out: T(a[j] ${OP} b[j])

  - &division
    name: division
    buffers:
      b: T[4320] = if(other[i] == 0 || (a[i] == T.min && other[i] == -1), 3, other[i])
      rest: T[6][4320]
    run: divide(out, rest, a, b)
    expect:
      out: a[j] / b[j]
      rest: a[j] % b[j]

  - &constants
    name: division by constants
    description: Compilers turn it into products and shifts.
    buffers:
      by_16: T[6][4320]
      rest_10: T[6][4320]
      rest_16: T[6][4320]
    run: by_constants(out, by_16, rest_10, rest_16, other)
    expect:
      out: other[j] / T(-7)
      by_16: other[j] / 16
      rest_10: other[j] % 10
      rest_16: other[j] % 16

  - name: division by zero and overflow raise no exception
    description: Their results are unspecified, and the other lanes are right.
    buffers:
      rest: T[6][4320]
    run: divide(out, rest, a, other)
    expect:
      out: if(other[j] == 0 || (a[j] == T.min && other[j] == -1), _, a[j] / other[j])

  - &by_one
    name: negation, increment and decrement
    rule: [c:operators-unary, c:operators-prepost]
    buffers:
      a: T[4320] = if(T.min < 0, clamp(edges(0), T.min + 1, T.max - 1), edges(0))
      up: T[6][4320]
      up_left: T[6][4320]
      down: T[6][4320]
      down_left: T[6][4320]
    run: by_one(out, up, up_left, down, down_left, a)
    expect:
      out: T(-a[j])
      up: T(a[j] + 1)
      up_left: T(a[j] + 1)
      down: a[j]
      down_left: T(a[j] - 1)

  - {<<: *division, name: division in other types, tags: [slow], matrix: &others {T: [uchar, short, uint, long]}}
  - {<<: *constants, name: division by constants in other types, tags: [slow], matrix: *others}
  - {<<: *exact, name: exact or wrapped in other types, tags: [slow], matrix: {<<: [*others, *operators]}}
  - {<<: *by_one, name: steps of one in other types, tags: [slow], matrix: *others}
