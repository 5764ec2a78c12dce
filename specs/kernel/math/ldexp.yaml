description: ldexp is correctly rounded, with an exponent for each lane or one for all.
rule: [c:math-functions, c:relative-error-as-ulps]
matrix:
  T: [float, double, half]
  EXPONENT: [vector, scalar]
requires:
  - opencl >= 1.1
  - has(T)
  - (if(T == half, device.half_fp_config, device.single_fp_config) & CL_FP_INF_NAN) != 0
  - T == double || (if(T == half, device.half_fp_config, device.single_fp_config) & CL_FP_ROUND_TO_NEAREST) != 0
timeout: 5m
options: -I .. -DT=${T}
source: |
  #include "widths.h"
  KERNEL2(scale, T, T, int, ${if(is_shared, "CALL2_SCALAR", "CALL2")}, ldexp)
let:
  is_shared: '"${EXPONENT}" == "scalar"'
  shared: if(is_shared, [1, 2, 3, 4, 8, 16], [1, 1, 1, 1, 1, 1])
buffers:
  a: T[4800] = if(i < 4400, edges(0), random(-100, 100))
  # The last ones reach from the subnormals to overflow.
  b: int[4800] = if(i < 4096, edges(1), random(-ilogb(T.max) - T.bits, ilogb(T.max)))
  out: T[6][4800]
run: scale(out, a, b)
global: 4800
local: 1
expect:
  out: ldexp(a[j], b[j - j % shared[i]])
