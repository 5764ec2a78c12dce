description: vloadn reads n elements from p + offset * n in any address space, and p need only be aligned as a scalar.
rule: c:vector-data-load-and-store-functions
matrix:
  T: [char, uchar, short, ushort, int, uint, long, ulong, half, float, double]
  N: [2, 3, 4, 8, 16]
requires: [opencl >= 1.1, has(T)]
source: |
  #define WIDTH(T, N) \
    if (width == N) { \
      global T##N *row = (global T##N *)out + 4 * offset; \
      row[0] = vload##N(offset, in_global + 1); \
      row[1] = vload##N(offset, in_constant + 1); \
      row[2] = vload##N(offset, in_local + 1); \
      row[3] = vload##N(offset, in_private + 1); \
    }
  #define LOAD(T) \
    kernel void load_##T(global const T *in_global, constant T *in_constant, global T *out, int width, int offsets) { \
      local T in_local[65]; \
      T in_private[65]; \
      for (int at = 0; at <= offsets * width; at++) in_local[at] = in_private[at] = in_global[at]; \
      for (int offset = 0; offset < offsets; offset++) { \
        WIDTH(T, 2) WIDTH(T, 3) WIDTH(T, 4) WIDTH(T, 8) WIDTH(T, 16) \
      } \
    }
  LOAD(char) LOAD(uchar) LOAD(short) LOAD(ushort) LOAD(int) LOAD(uint) LOAD(float)
  #if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
  LOAD(long) LOAD(ulong)
  #endif
  #ifdef cl_khr_fp64
  LOAD(double)
  #endif
  #ifdef cl_khr_fp16
  #pragma OPENCL EXTENSION cl_khr_fp16 : enable
  LOAD(half)
  #endif
buffers:
  x: T[4 * N + 1] = random()
  same: T[4 * N + 1] = x
  out: vec(T, N)[4][4]
run: load_${T}(x, same, out, int(N), int(4))
local: 1
expect:
  out: x[1 + i * N + lane]
