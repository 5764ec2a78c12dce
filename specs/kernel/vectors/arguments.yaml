description: Every scalar and vector type reaches a kernel by value, bit for bit, whatever stands beside it.
rule: [clSetKernelArg, c:built-in-vector-data-types]
matrix:
  T: [char, uchar, short, ushort, int, uint, long, ulong, half, float, double]
requires: [opencl >= 1.1, has(T), T.bits < 64 || takes_64_bits]
source: |
  // The chars put each vector after an argument that is less aligned than itself.
  #define TAKE(T) \
    kernel void take_##T(char a, T##16 v16, char b, T##3 v3, T v1, T##8 v8, char c, T##2 v2, T##4 v4, char d, \
                         global T *o1, global T##2 *o2, global T##3 *o3, global T##4 *o4, global T##8 *o8, \
                         global T##16 *o16, global char4 *between) { \
      *o1 = v1; *o2 = v2; *o3 = v3; *o4 = v4; *o8 = v8; *o16 = v16; \
      *between = (char4)(a, b, c, d); \
    }
  TAKE(char) TAKE(uchar) TAKE(short) TAKE(ushort) TAKE(int) TAKE(uint) TAKE(float)
  #if ${if(takes_64_bits, 1, 0)}
  #if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
  TAKE(long) TAKE(ulong)
  #endif
  #ifdef cl_khr_fp64
  TAKE(double)
  #endif
  #endif
  #ifdef cl_khr_fp16
  #pragma OPENCL EXTENSION cl_khr_fp16 : enable
  TAKE(half)
  #endif
let:
  takes_64_bits: device.max_parameter_size >= 1024
  V1: T[1] = random()
  V2: vec(T, 2)[1] = random()
  V3: vec(T, 3)[1] = random()
  V4: vec(T, 4)[1] = random()
  V8: vec(T, 8)[1] = random()
  V16: vec(T, 16)[1] = random()
buffers:
  o1: T[1]
  o2: vec(T, 2)[1]
  o3: vec(T, 3)[1]
  o4: vec(T, 4)[1]
  o8: vec(T, 8)[1]
  o16: vec(T, 16)[1]
  between: char4[1]
run: >-
  take_${T}(char(-1), V16[0], char(2), V3[0], V1[0], V8[0], char(-3), V2[0], V4[0], char(4),
  o1, o2, o3, o4, o8, o16, between)
expect: {o1: V1, o2: V2, o3: V3, o4: V4, o8: V8, o16: V16, between: "char4(-1, 2, -3, 4)"}
