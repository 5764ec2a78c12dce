description: >
  A cast or an assignment truncates a real to an integer and rounds anything to the nearest real.
  A scalar cast to a vector fills every lane, and true fills an integer vector with -1.
rule: c:explicit-casts
matrix:
  T: [float, double, half]
requires:
  - opencl >= 1.1
  - has(T)
  - (if(T == half, device.half_fp_config, device.single_fp_config) & CL_FP_ROUND_TO_NEAREST) != 0
options: -I .. -DT=${T}
source: |
  #include "widths.h"
  #define CAST(N, TO) (WIDE(TO, N))FIRST(N, a)
  #define BOTH_WAYS(I) KERNEL1(to_##I, I, T, CAST, I) KERNEL1(from_##I, T, I, CAST, T)
  BOTH_WAYS(char) BOTH_WAYS(ushort) BOTH_WAYS(int) BOTH_WAYS(uint)
  #if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
  BOTH_WAYS(long) BOTH_WAYS(ulong)
  #endif

  kernel void truth(global int *scalar, global int4 *vector, global const T *a) {
    bool is_set = a[get_global_id(0)];
    scalar[get_global_id(0)] = is_set;
    vector[get_global_id(0)] = (int4)is_set;
  }
let:
  widths: [1, 2, 3, 4, 8, 16]
global: 240
local: 1
cases:
  - name: to an integer
    requires: has(I)
    matrix: &integers
      I: [char, ushort, int, uint, long, ulong]
    buffers:
      a: T[240] = random(max(I.min, T.min) * 0.99, min(I.max, T.max) * 0.99) / exp2(i % I.bits)
      out: I[6][240]
    run: to_${I}(out, a)
    expect:
      out: I(a[j - j % widths[i]])

  - name: from an integer
    requires: has(I)
    matrix: *integers
    buffers:
      a: I[240] = edges(0)
      out: T[6][240]
    run: from_${I}(out, a)
    expect:
      out: T(a[j - j % widths[i]])

  - name: to bool
    requires: T == double || (if(T == half, device.half_fp_config, device.single_fp_config) & CL_FP_INF_NAN) != 0
    buffers:
      a: T[240] = cycle(0.0, -0.0, 0.25, -256, nan)
      scalar: int[240]
      vector: int4[240]
    run: truth(scalar, vector, a)
    expect:
      scalar: if(a[i] != 0, 1, 0)
      vector: if(a[i] != 0, -1, 0)
