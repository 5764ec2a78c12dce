description: With -cl-fp32-correctly-rounded-divide-sqrt, a float's quotient and square root have no error.
rule: math-intrinsics-options
requires:
  - opencl >= 1.2
  - (device.single_fp_config & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0
  - (device.single_fp_config & CL_FP_INF_NAN) != 0
  - (device.single_fp_config & CL_FP_ROUND_TO_NEAREST) != 0
options: -I .. -DT=float -cl-fp32-correctly-rounded-divide-sqrt
source: |
  #include "widths.h"
  UNARY(sqrt)
  KERNEL2(divide, T, T, T, INFIX, /)
buffers:
  a: float[4800] = edges(0)
  out: float[6][4800]
global: 4800
local: 1
cases:
  - name: sqrt
    run: test_sqrt(out, a)
    expect:
      out: sqrt(a[j])

  - name: divide
    buffers:
      b: float[4800] = edges(1)
    run: divide(out, a, b)
    expect:
      out: a[j] / b[j]
