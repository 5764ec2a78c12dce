description: Components are read and assigned by letter, by number, and as lo, hi, even and odd halves.
rule: c:vector-components
matrix:
  T: [char, uchar, short, ushort, int, uint, long, ulong, half, float, double]
tags: ${if(T.min == 0, "slow", "quick")}
requires: [opencl >= 1.1, has(T)]
source: |
  #define SWIZZLES(T) \
    kernel void read_##T(global const T##16 *x, global T##16 *out) { \
      T##16 v = *x; \
      T##8 eight = v.hi; \
      T##4 four = v.s4567; \
      T##3 three = v.s9aB; \
      T##2 two = v.SeF; \
      out[0] = v.sfedcba9876543210; \
      out[1] = (T##16)(v.odd, v.even); \
      out[2] = (T##16)(eight.hi, eight.lo, eight.even, eight.odd); \
      out[3] = (T##16)(four.wzyx, four.xxyw, four.hi, four.odd, four.lo.hi, four.zyx.yzx); \
      out[4] = (T##16)(three.zyxz, three.lo, three.even, three.hi.x, three.odd.x, \
                       two.yxy, two.hi, two.even, v.lo.odd.z); \
    } \
    kernel void assign_##T(global const T##16 *x, global T##16 *out) { \
      T##16 v = *x, swapped = v; \
      swapped.even = v.odd; \
      swapped.odd = v.even; \
      out[0] = swapped; \
      out[1].s9a3f = v.s0123; \
      out[1].lo.lo.y = v.sc; \
      out[2].hi = v.lo; \
      T##4 four = v.s0123; \
      four.wzyx = four; \
      four.xz = four.zx; \
      T##3 three = v.s456; \
      three.zx = v.sef; \
      out[3].lo = (T##8)(four, three, v.s7); \
    }
  SWIZZLES(char) SWIZZLES(uchar) SWIZZLES(short) SWIZZLES(ushort) SWIZZLES(int) SWIZZLES(uint) SWIZZLES(float)
  #if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
  SWIZZLES(long) SWIZZLES(ulong)
  #endif
  #ifdef cl_khr_fp64
  SWIZZLES(double)
  #endif
  #ifdef cl_khr_fp16
  #pragma OPENCL EXTENSION cl_khr_fp16 : enable
  SWIZZLES(half)
  #endif
buffers:
  x: vec(T, 16)[1] = 10 + lane
cases:
  - name: read
    buffers:
      out: vec(T, 16)[5]
    run: read_${T}(x, out)
    expect:
      out: >-
        25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10,
        11, 13, 15, 17, 19, 21, 23, 25, 10, 12, 14, 16, 18, 20, 22, 24,
        22, 23, 24, 25, 18, 19, 20, 21, 18, 20, 22, 24, 19, 21, 23, 25,
        17, 16, 15, 14, 14, 14, 15, 17, 16, 17, 15, 17, 15, 15, 14, 16,
        21, 20, 19, 21, 19, 20, 19, 21, 21, 20, 25, 24, 25, 25, 24, 15
  - name: assign
    description: Lanes that are not named keep their values.
    buffers:
      out: vec(T, 16)[4] = 1
    run: assign_${T}(x, out)
    expect:
      out: >-
        11, 10, 13, 12, 15, 14, 17, 16, 19, 18, 21, 20, 23, 22, 25, 24,
        1, 22, 1, 12, 1, 1, 1, 1, 1, 10, 11, 1, 1, 1, 1, 13,
        1, 1, 1, 1, 1, 1, 1, 1, 10, 11, 12, 13, 14, 15, 16, 17,
        11, 12, 13, 10, 25, 15, 24, 17, 1, 1, 1, 1, 1, 1, 1, 1
