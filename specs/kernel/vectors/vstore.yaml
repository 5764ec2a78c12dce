description: vstoren writes n elements at p + offset * n in any writable address space, and nothing beside them.
rule: c:vector-data-load-and-store-functions
matrix:
  T: [char, uchar, short, ushort, int, uint, long, ulong, half, float, double]
  N: [2, 3, 4, 8, 16]
requires: [opencl >= 1.1, has(T)]
source: |
  #define WIDTH(T, N) \
    if (width == N) { \
      T##N value = ((global const T##N *)x)[offset]; \
      vstore##N(value, offset, in_global + 1); \
      vstore##N(value, offset, in_local + 1); \
      vstore##N(value, offset, in_private + 1); \
    }
  #define STORE(T) \
    kernel void store_##T(global const T *x, global T *in_global, int width, int length) { \
      local T in_local[81]; \
      T in_private[81]; \
      for (int at = 0; at < length; at++) in_local[at] = in_private[at] = in_global[at]; \
      for (int offset = 0; offset < 4; offset += 1 + (offset & 1)) { \
        WIDTH(T, 2) WIDTH(T, 3) WIDTH(T, 4) WIDTH(T, 8) WIDTH(T, 16) \
      } \
      for (int at = 0; at < length; at++) { \
        in_global[length + at] = in_local[at]; \
        in_global[2 * length + at] = in_private[at]; \
      } \
    }
  STORE(char) STORE(uchar) STORE(short) STORE(ushort) STORE(int) STORE(uint) STORE(float)
  #if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
  STORE(long) STORE(ulong)
  #endif
  #ifdef cl_khr_fp64
  STORE(double)
  #endif
  #ifdef cl_khr_fp16
  #pragma OPENCL EXTENSION cl_khr_fp16 : enable
  STORE(half)
  #endif
let:
  LENGTH: 5 * N + 1
  # The kernel stores at offsets 0, 1 and 3.
  OFFSET: int[LENGTH] = if(i == 0, -1, (i - 1) / N)
  LANES: T[4][N] = random()
buffers:
  x: vec(T, N)[4] = LANES[i][lane]
  out: T[3][LENGTH] = j
run: store_${T}(x, out, int(N), int(LENGTH))
local: 1
expect:
  out: if(OFFSET[j] == 0 || OFFSET[j] == 1 || OFFSET[j] == 3, LANES[OFFSET[j]][(j - 1) % N], out[i][j])
