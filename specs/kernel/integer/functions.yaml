description: Each integer function is exact for every type and width, on all pairs of special values and on random bits.
rule: c:integer-functions
matrix:
  T: [char, uchar, short, ushort, int, uint, long, ulong]
requires: [opencl >= 1.1, has(T)]
timeout: 5m
options: -I .. -DT=${T} -DUNSIGNED=${UNSIGNED}
source: |
  #include "widths.h"
  UNARY(clz)
  #if __OPENCL_C_VERSION__ >= 120
  UNARY(popcount)
  #endif
  BINARY(add_sat) BINARY(sub_sat) BINARY(hadd) BINARY(rhadd) BINARY(mul_hi) BINARY(rotate) BINARY(max) BINARY(min)
  TERNARY(mad_hi) TERNARY(mad_sat) TERNARY(clamp)
  KERNEL1(test_abs, UNSIGNED, T, CALL1, abs)
  KERNEL2(test_abs_diff, UNSIGNED, T, T, CALL2, abs_diff)

  WIDE_KERNEL with_scalars(global T *most, global T *least, global T *clamped,
                           global const T *a, global const T *b, global const T *c) {
    FILL(most, CALL2_SCALAR, max)
    FILL(least, CALL2_SCALAR, min)
    FILL(clamped, CALL3_SCALARS, clamp)
  }
let:
  UNSIGNED: if(T.bits == 8, uchar, if(T.bits == 16, ushort, if(T.bits == 32, uint, ulong)))
  COUNT: 4320
  widths: [1, 2, 3, 4, 8, 16]
buffers:
  a: T[COUNT] = edges(0)
  b: T[COUNT] = edges(1)
  c: T[COUNT] = edges(2)
  out: T[6][COUNT]
global: COUNT
local: 1
cases:
  - name: counting bits
    matrix:
      F: [clz, popcount]
    requires: '"${F}" == "clz" || opencl_c >= 1.2'
    buffers:
      a: T[COUNT] = if(i < 64, edges(0), random() >> (i % T.bits))
    run: test_${F}(out, a)
    expect:
      out: ${F}(a[j])

  - &two
    name: two operands
    matrix:
      F: [add_sat, sub_sat, hadd, rhadd, mul_hi, rotate, max, min]
    run: test_${F}(out, a, b)
    expect:
      out: ${F}(a[j], b[j])

  - &three
    name: three operands
    matrix:
      F: [mad_hi, mad_sat]
    run: test_${F}(out, a, b, c)
    expect:
      out: ${F}(a[j], b[j], c[j])

  - {<<: *two, name: many pairs, tags: [slow], let: {COUNT: 49152}}
  - {<<: *three, name: many triples, tags: [slow], let: {COUNT: 49152}}

  - name: abs
    description: The result is unsigned, so the lowest value has one too.
    buffers:
      out: UNSIGNED[6][COUNT]
    run: test_abs(out, a)
    expect:
      out: abs(a[j])

  - name: abs_diff
    buffers:
      out: UNSIGNED[6][COUNT]
    run: test_abs_diff(out, a, b)
    expect:
      out: abs(a[j] - b[j])

  - name: clamp
    buffers:
      c: T[COUNT] = max(b[i], edges(2))
    run: test_clamp(out, a, b, c)
    expect:
      out: clamp(a[j], b[j], c[j])

  - name: max, min and clamp with scalars
    buffers:
      c: T[COUNT] = max(b[i], edges(2))
      least: T[6][COUNT]
      clamped: T[6][COUNT]
    run: with_scalars(out, least, clamped, a, b, c)
    expect:
      out: max(a[j], b[j - j % widths[i]])
      least: min(a[j], b[j - j % widths[i]])
      clamped: clamp(a[j], b[j - j % widths[i]], c[j - j % widths[i]])
