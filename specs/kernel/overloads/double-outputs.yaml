description: The math functions of doubles store their second results in local and in global memory, at every width.
rule: c:math-functions
matrix:
  SPACE: [local, global]
requires: has(double)
timeout: 5m
options: -I .. -I . -DSPACE=${SPACE}
source: |
  #include "rows.h"
  #define REAL(N, F) NEXT(N, double, to, F(value, real)) NEXT(N, double, to, *real)
  #define ALL(N, x, y, z) \
    WIDE(double, N) value = GET(N, a); \
    SPACE WIDE(double, N) *real = (SPACE WIDE(double, N) *)JOIN(SPACE, _room); \
    SPACE WIDE(int, N) *whole = (SPACE WIDE(int, N) *)(JOIN(SPACE, _room) + 1); \
    global double *to = out; \
    global int *second = integers; \
    REAL(N, fract) REAL(N, modf) REAL(N, sincos) \
    NEXT(N, double, to, frexp(value, whole)) NEXT(N, int, second, *whole) \
    NEXT(N, double, to, remquo(value, (WIDE(double, N))1.375, whole)) NEXT(N, int, second, *whole % 8) \
    lgamma_r(value, whole); \
    NEXT(N, int, second, *whole)
  WIDE_KERNEL split(global double *out, global int *integers, global const double *a,
                    global double16 *global_room, local double16 *local_room) {
    global_room += 2 * get_global_id(0);
    FOR_WIDTHS(ALL, , , )
  }
buffers:
  a: double[96] = random(-20, 20)
  out: double[8][6][96]
  integers: int[3][6][96]
  room: double16[96][2]
run: split(out, integers, a, room, local(double16[2]))
global: 96
local: 1
cases:
  - name: parts and quotients
    expect:
      out[0]: fract(a[k])
      out[1]: fract_floor(a[k])
      out[2]: modf(a[k])
      out[3]: modf_whole(a[k])
      out[4]: sin(a[k]) within 4 ulp
      out[5]: cos(a[k]) within 4 ulp
      out[6]: frexp(a[k])
      out[7]: remainder(a[k], 1.375)
      integers[0]: frexp_exponent(a[k])
      integers[1]: remquo_quotient(a[k], 1.375) % 8
  - name: the sign of gamma
    expect:
      integers[2]: lgamma_sign(a[k])
