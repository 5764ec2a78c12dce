description: A vector literal joins scalars and vectors in order, and a single scalar fills every lane.
rule: c:vector-literals
matrix:
  T: [char, uchar, short, ushort, int, uint, long, ulong, half, float, double]
tags: ${if(T.min == 0, "slow", "quick")}
requires: [opencl >= 1.1, has(T)]
source: |
  #define LITERALS(T) \
    kernel void literals_##T(global const T *x, global T##16 *joined, global T##16 *filled) { \
      T##2 two = (T##2)(x[0], x[1]); \
      T##3 three = (T##3)(x[2], x[3], x[4]); \
      T##4 four = (T##4)(x[5], x[6], x[7], x[8]); \
      T##8 eight = (T##8)(x[9], x[10], x[11], x[12], x[13], x[14], x[15], x[0]); \
      joined[0] = (T##16)(x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7], \
                          x[8], x[9], x[10], x[11], x[12], x[13], x[14], x[15]); \
      joined[1] = (T##16)(x[15], three, eight, four); \
      joined[2] = (T##16)((T##8)(three, two, three), (T##4)(x[9], two, x[10]), (T##3)(two, x[11]), x[12]); \
      filled[0] = (T##16)(x[3]); \
      filled[1] = (T##16)((T##8)(x[1]), (T##3)(x[2]), (T##2)(x[4]), (T##3)(x[6])); \
    }
  LITERALS(char) LITERALS(uchar) LITERALS(short) LITERALS(ushort) LITERALS(int) LITERALS(uint) LITERALS(float)
  #if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
  LITERALS(long) LITERALS(ulong)
  #endif
  #ifdef cl_khr_fp64
  LITERALS(double)
  #endif
  #ifdef cl_khr_fp16
  #pragma OPENCL EXTENSION cl_khr_fp16 : enable
  LITERALS(half)
  #endif
let:
  JOINED: >-
    int16[3] =
    0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
    15, 2, 3, 4, 9, 10, 11, 12, 13, 14, 15, 0, 5, 6, 7, 8,
    2, 3, 4, 0, 1, 2, 3, 4, 9, 0, 1, 10, 0, 1, 11, 12
  FILLED: >-
    int16[2] =
    3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3,
    1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 4, 4, 6, 6, 6
buffers:
  x: T[16] = random()
  joined: vec(T, 16)[3]
  filled: vec(T, 16)[2]
run: literals_${T}(x, joined, filled)
expect:
  joined: x[JOINED[i]]
  filled: x[FILLED[i]]
