description: >-
  ldexp is correctly rounded for every exponent that can give a finite result other than zero. Drivers scale in several
  steps, of which one may leave the type's range although the result does not.
rule: [c:math-functions, c:relative-error-as-ulps]
matrix:
  T: [float, double, half]
requires:
  - opencl >= 1.1
  - has(T)
  - (if(T == half, device.half_fp_config, device.single_fp_config) & CL_FP_INF_NAN) != 0
  - T == double || (if(T == half, device.half_fp_config, device.single_fp_config) & CL_FP_ROUND_TO_NEAREST) != 0
options: -I ..
source: |
  #include "widths.h"
  kernel void scale(global ${T} *out, global const ${T} *x, int reach) {
    int by = (int)get_global_id(0) - reach;
    out += 8 * get_global_id(0);
    for (int n = 0; n < 4; n++) out[n] = ldexp(x[n], by);
    vstore4(ldexp(vload4(1, x), (int4)(by)), 1, out);
  }
let:
  REACH: 2 * ilogb(T.max) + T.bits
buffers:
  x: T[8] = cycle(T.max, -1.5, T.min_normal * (1 + T.epsilon), 3 * T.min_subnormal)
  out: T[2 * REACH][8]
run: scale(out, x, int(REACH))
global: 2 * REACH
local: 1
expect:
  out: ldexp(x[j], i - REACH)
