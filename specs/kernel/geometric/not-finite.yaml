description: >
  An infinite lane makes a length or a distance infinite, and a NaN makes it NaN, as the formula says. Scaling the lanes
  by the largest, to avoid overflow, must not change that, nor divide by zero. A vector with both is left out.
rule: c:geometric-functions
matrix:
  T: [float, double, half]
requires:
  - opencl >= 1.1
  - has(T)
  - T == double || (if(T == half, device.half_fp_config, device.single_fp_config) & CL_FP_INF_NAN) != 0
options: -I .. -DT=${T}
source: |
  #include "widths.h"
  #define MEASURE(LANES) \
    *out++ = length(v.LANES), *out++ = distance(v.LANES, o.LANES), *out++ = distance(o.LANES, v.LANES);
  WIDE_KERNEL measure(global T *out, global const WIDE(T, 4) *a, global const WIDE(T, 4) *origin) {
    WIDE(T, 4) v = a[get_global_id(0)], o = *origin;
    out += 12 * get_global_id(0);
    MEASURE(x) MEASURE(xy) MEASURE(xyz) MEASURE(xyzw)
  }
let:
  SPECIAL: [inf, -inf, nan]
buffers:
  # The bits of j say which lanes are special. The others are 0 or 3.
  a: vec(T, 4)[6][16] = if((j >> lane) % 2 == 1, SPECIAL[i / 2], 3 * (i % 2))
  origin: vec(T, 4)[1] = 0
  out: T[6][16][12]
run: measure(out, a, origin)
global: 96
local: 1
expect:
  out: if(j % (2 << k / 3) != 0, fabs(SPECIAL[i / 2]), if(i % 2 == 0, 0, _)) within 0 ulp
