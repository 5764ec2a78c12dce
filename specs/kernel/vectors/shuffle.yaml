description: shuffle picks lanes of one vector and shuffle2 of two, by only as many low bits of the mask as it takes.
rule: c:miscellaneous-vector-functions
matrix:
  T, MASK:
    - [char, uchar]
    - [uchar, uchar]
    - [short, ushort]
    - [ushort, ushort]
    - [int, uint]
    - [uint, uint]
    - [long, ulong]
    - [ulong, ulong]
    - [half, ushort]
    - [float, uint]
    - [double, ulong]
  FROM: [2, 4, 8, 16]
tags: ${if(T.min == 0, "slow", "quick")}
requires: [opencl >= 1.1, has(T)]
source: |
  #ifdef cl_khr_fp16
  #pragma OPENCL EXTENSION cl_khr_fp16 : enable
  #endif
  #define PICK(T, MASK, FROM, TO) if (to == TO) { \
      global const T##FROM *pair = (global const T##FROM *)x + 2 * id; \
      MASK##TO lanes = ((global const MASK##TO *)mask)[id]; \
      ((global T##TO *)of_one)[id] = shuffle(pair[0], lanes); \
      ((global T##TO *)of_two)[id] = shuffle2(pair[0], pair[1], lanes); \
    }
  #ifdef MIXED
  #define PICKS(T, MASK, FROM) \
    PICK(T, MASK, FROM, 2) PICK(T, MASK, FROM, 4) PICK(T, MASK, FROM, 8) PICK(T, MASK, FROM, 16)
  #else
  #define PICKS(T, MASK, FROM) PICK(T, MASK, FROM, FROM)
  #endif
  #define WIDTH(FROM) if (from == FROM) { PICKS(${T}, ${MASK}, FROM) }
  kernel void pick(global const ${T} *x, global const ${MASK} *mask, global ${T} *of_one, global ${T} *of_two,
                   int from, int to) {
    size_t id = get_global_id(0);
    WIDTH(2) WIDTH(4) WIDTH(8) WIDTH(16)
  }
buffers:
  x: T[32][2 * FROM] = random()
  mask: MASK[32][TO] = random()
  of_one: T[32][TO]
  of_two: T[32][TO]
run: pick(x, mask, of_one, of_two, int(FROM), int(TO))
global: 32
local: 1
expect:
  of_one: x[i][mask[i][j] % FROM]
  of_two: x[i][mask[i][j] % (2 * FROM)]
cases:
  - name: same-width
    let: {TO: FROM}
  - name: other-width
    matrix: {TO: [2, 4, 8, 16]}
    where: TO != FROM && T == int
    options: -D MIXED
  - name: other-width-and-type
    tags: slow
    matrix: {TO: [2, 4, 8, 16]}
    where: TO != FROM && T != int
    options: -D MIXED
