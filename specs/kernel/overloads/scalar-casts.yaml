description: A cast between any two scalar types gives the value that C prescribes, also from a comparison's bool.
rule: [c:explicit-casts, c:implicit-conversions]
matrix:
  T: [float, double, half]
requires:
  - has(T)
  - (if(T == half, device.half_fp_config, device.single_fp_config) & CL_FP_ROUND_TO_NEAREST) != 0
options: -I .. -I . -DT=${T}
source: |
  #include "rows.h"
  #define BOTH_WAYS(I) *reals++ = (I)bits; *integers++ = (I)(real * (T)0.5f);
  kernel void cast(global T *reals, global int *integers, global float *narrowed, global const T *a,
                   global const uint *b) {
    size_t id = get_global_id(0);
    T real = a[id];
    uint bits = b[id];
    bool is_odd = bits & 1, is_large = real > 100;
    reals += 8 * id;
    integers += 6 * id;
    BOTH_WAYS(char) BOTH_WAYS(uchar) BOTH_WAYS(short) BOTH_WAYS(ushort)
    *reals++ = is_odd;
    *reals++ = (T)is_large;
    *reals++ = -(int)is_large;
    *reals++ = (T)(bool)(bits & 0x100);
    *integers++ = (short)-real;
    *integers++ = (bool)(real - (T)(int)real);
    narrowed[id] = real;
  }
buffers:
  a: T[256] = if(i % 4 == 0, i, random(0, 255))
  b: uint[256] = random() & 0xffffefff
  reals: T[256][8]
  integers: int[256][6]
  narrowed: float[256]
run: cast(reals, integers, narrowed, a, b)
global: 256
expect:
  reals: >-
    [char(b[i]), uchar(b[i]), short(b[i]), ushort(b[i]), b[i] & 1, if(a[i] > 100, 1, 0), if(a[i] > 100, -1, 0),
    (b[i] >> 8) & 1][j]
  integers: if(j < 4, int(a[i] / 2), if(j == 4, int(-a[i]), if(a[i] != trunc(a[i]), 1, 0)))
  narrowed: a[i]
