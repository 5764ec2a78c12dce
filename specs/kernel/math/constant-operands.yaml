description: >
  Compilers rewrite a call or an operator that has a constant operand. The result must keep its bound, and its zeros,
  infinities and NaNs: -0 has the square root -0, but to the power of 0.5 it is +0.
rule: [c:relative-error-as-ulps, c:edge-case-behavior]
matrix:
  T: [float, double]
requires:
  - opencl >= 1.1
  - has(T)
  - (device.single_fp_config & CL_FP_INF_NAN) != 0
options: -I .. -DT=${T}
source: |
  #include "widths.h"
  #define FOUR(name, A, B, C, D) kernel void name(global WIDE(T, 4) *out, global const T *a) { \
    T x = a[get_global_id(0)]; \
    out[get_global_id(0)] = (WIDE(T, 4))(A, B, C, D); \
  }
  FOUR(of_pow, pow(x, (T)0.5f), pow(x, (T)-0.5f), pow(x, (T)3), pow(x, (T)-1))
  FOUR(of_pown, pown(x, 2), pown(x, 3), pown(x, -1), pown(x, -2))
  FOUR(of_rootn, rootn(x, 2), rootn(x, 3), rootn(x, -1), rootn(x, -2))
  FOUR(of_base, pow((T)2, x), pow((T)8, x), pow((T)10, x), pow((T)0.5f, x))
  FOUR(identities, x + 0, 0 - x, x * 0, fma(x, (T)1, (T)0))
  FOUR(scaling, x / 4, x * 3, ldexp(x, 150), fmod(x, (T)2))
let:
  V: vec(T, 4)
buffers:
  # Multiplying makes signalling NaNs quiet: a device need not support them.
  a: T[512] = if(i < 256, edges(0) * 1, random(-120, 120))
  out: V[512]
global: 512
cases:
  - name: constant exponent
    matrix:
      F, W, X, Y, Z: [[pow, 0.5, -0.5, 3, -1], [pown, 2, 3, -1, -2], [rootn, 2, 3, -1, -2]]
    steps:
      - run: of_${F}(out, a)
        global: 512
        expect:
          out: ${F}(a[i], [W, X, Y, Z][lane]) within 16 ulp
      - expect:
          out: if(a[i] == 0 || isinf(a[i]), ${F}(a[i], [W, X, Y, Z][lane]), _)

  - name: constant base
    run: of_base(out, a)
    expect:
      out: pow([2, 8, 10, 0.5][lane], a[i]) within 16 ulp

  - name: seeming identities
    # In the embedded profile, a zero may always be positive.
    requires: T == double || device.profile == "FULL_PROFILE"
    run: identities(out, a)
    expect:
      out: V(a[i] + 0, 0 - a[i], a[i] * 0, a[i] + 0)

  - name: scaling
    requires: T == double || (device.single_fp_config & CL_FP_ROUND_TO_NEAREST) != 0
    run: scaling(out, a)
    expect:
      out: V(a[i] / 4, a[i] * 3, ldexp(a[i], 150), fmod(a[i], 2)) within if(lane == 0 && T == float, 3, 0) ulp
