description: A vector is as large and as aligned as its lanes together, and sizeof and vec_step count 3 lanes as 4.
rule: [c:miscellaneous-vector-functions, c:alignment-of-types]
matrix:
  T: [char, uchar, short, ushort, int, uint, long, ulong, half, float, double]
requires: [opencl >= 1.1, has(T)]
source: |
  #define ROW(V) { \
    V value; \
    struct { char before; V member; } padded; \
    *out++ = (uint4)(vec_step(V), vec_step(value), sizeof(V), sizeof(padded) - sizeof(V)); \
  }
  #define MEASURE(T) \
    kernel void measure_##T(global uint4 *out) { ROW(T) ROW(T##2) ROW(T##3) ROW(T##4) ROW(T##8) ROW(T##16) }
  MEASURE(char) MEASURE(uchar) MEASURE(short) MEASURE(ushort) MEASURE(int) MEASURE(uint) MEASURE(float)
  #if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
  MEASURE(long) MEASURE(ulong)
  #endif
  #ifdef cl_khr_fp64
  MEASURE(double)
  #endif
  #ifdef cl_khr_fp16
  #pragma OPENCL EXTENSION cl_khr_fp16 : enable
  MEASURE(half)
  #endif
let:
  STEP: uint[6] = 1, 2, 4, 4, 8, 16
buffers:
  out: uint4[6]
run: measure_${T}(out)
expect:
  out: STEP[i] * if(lane < 2, 1, sizeof(T))
