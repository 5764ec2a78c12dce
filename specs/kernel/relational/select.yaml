description: >
  select and the ?: operator test a scalar for zero, and a vector's lanes by their top bits. bitselect chooses each bit.
rule: c:relational-functions
matrix:
  T, SIGNED:
    - [char, char]
    - [uchar, char]
    - [short, short]
    - [ushort, short]
    - [int, int]
    - [uint, int]
    - [long, long]
    - [ulong, long]
    - [float, int]
    - [double, long]
    - [half, short]
tags: ${if(T.min == 0, "slow", "quick")}
requires: [opencl >= 1.1, has(T)]
options: -I .. -DT=${T}
source: |
  #include "widths.h"
  #define CHOICE(N, unused) (GET(N, c) ? GET(N, b) : GET(N, a))
  KERNEL3(select_signed, T, T, T, ${SIGNED}, CALL3, select)
  KERNEL3(select_unsigned, T, T, T, u${SIGNED}, CALL3, select)
  KERNEL3(operator_signed, T, T, T, ${SIGNED}, CHOICE, )
  TERNARY(bitselect)
buffers:
  a: T[480] = edges(0)
  b: T[480] = random()
  c: SIGNED[480] = if(i % 5 == 4, 0, edges(0))
  out: T[6][480]
global: 480
local: 1
cases:
  - name: choice
    rule: [c:relational-functions, c:operators-ternary-selection]
    matrix:
      KERNEL: [select_signed, select_unsigned, operator_signed]
    run: ${KERNEL}(out, a, b, c)
    expect:
      out: if(if(i == 0, c[j] != 0, c[j] < 0), b[j], a[j])

  - name: bitselect
    buffers:
      c: T[480] = random()
    run: test_bitselect(out, a, b, c)
    expect:
      out: bitselect(a[j], b[j], c[j])
