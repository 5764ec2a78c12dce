description: shuffle picks lanes of one vector and shuffle2 of two, by only as many low bits of the mask as it takes.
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
requires: [opencl >= 1.1, has(T)]
source: |
  #ifdef cl_khr_fp16
  #pragma OPENCL EXTENSION cl_khr_fp16 : enable
  #endif
  #define PICK(T, MASK, FROM, TO) { \
      global const T##FROM *pair = (global const T##FROM *)x + 2 * id; \
      MASK##TO lanes = ((global const MASK##TO *)mask)[id]; \
      ((global T##TO *)of_one)[id] = shuffle(pair[0], lanes); \
      ((global T##TO *)of_two)[id] = shuffle2(pair[0], pair[1], lanes); \
    }
  #define WIDTH(T, MASK, FROM) if (from == FROM) { WIDTHS_OUT(T, MASK, FROM) }
  #ifdef MIXED
  #define WIDTHS_OUT(T, MASK, FROM) \
    if (to == 2) PICK(T, MASK, FROM, 2) \
    if (to == 4) PICK(T, MASK, FROM, 4) \
    if (to == 8) PICK(T, MASK, FROM, 8) \
    if (to == 16) PICK(T, MASK, FROM, 16)
  #else
  #define WIDTHS_OUT(T, MASK, FROM) PICK(T, MASK, FROM, FROM)
  #endif
  #define SHUFFLE(T, MASK) \
    kernel void shuffle_##T(global const T *x, global const MASK *mask, global T *of_one, global T *of_two, \
                            int from, int to) { \
      size_t id = get_global_id(0); \
      WIDTH(T, MASK, 2) WIDTH(T, MASK, 4) WIDTH(T, MASK, 8) WIDTH(T, MASK, 16) \
    }
  SHUFFLE(char, uchar) SHUFFLE(uchar, uchar) SHUFFLE(short, ushort) SHUFFLE(ushort, ushort)
  SHUFFLE(int, uint) SHUFFLE(uint, uint) SHUFFLE(long, ulong) SHUFFLE(ulong, ulong) SHUFFLE(float, uint)
  #ifdef cl_khr_fp64
  SHUFFLE(double, ulong)
  #endif
  #ifdef cl_khr_fp16
  SHUFFLE(half, ushort)
  #endif
buffers:
  x: T[32][2 * FROM] = random()
  mask: MASK[32][TO] = random()
  of_one: T[32][TO]
  of_two: T[32][TO]
run: shuffle_${T}(x, mask, of_one, of_two, int(FROM), int(TO))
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
    where: TO != FROM && (T == int || T == uchar)
    options: -D MIXED
  - name: other-width-and-type
    tags: slow
    matrix: {TO: [2, 4, 8, 16]}
    where: TO != FROM && T != int && T != uchar
    options: -D MIXED
