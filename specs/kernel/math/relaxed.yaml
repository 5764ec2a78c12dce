description: From OpenCL C 2.0, the most used functions of a float keep looser bounds under -cl-fast-relaxed-math.
requires:
  - has("CL2.0") || has("CL3.0")
  - device.profile == "FULL_PROFILE"
options: -I .. -DT=float -cl-fast-relaxed-math -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  #include "widths.h"
  UNARY(sin) UNARY(cos) UNARY(exp) UNARY(exp2) UNARY(log) UNARY(log2) UNARY(asin) UNARY(acos) UNARY(atan)
  KERNEL2(divide, T, T, T, INFIX, /)
buffers:
  out: float[6][768]
run: test_${F}(out, a)
global: 768
cases:
  - name: one turn
    matrix: {F: [sin, cos]}
    buffers:
      a: float[768] = random(-3.14, 3.14)
    expect:
      out: ${F}(a[j]) within 0x1p-11 abs

  - name: exponentials
    matrix: {F: [exp, exp2]}
    buffers:
      a: float[768] = random(-80, 80) / (1 + i % 40)
    expect:
      out: ${F}(a[j]) within 3 + floor(fabs(2 * a[j])) ulp

  - name: logarithms
    matrix: {F: [log, log2]}
    buffers:
      a: float[768] = exp2(random(-120, 120) / (1 + i % 60))
    expect:
      out: ${F}(a[j]) within 3 ulp or if(a[j] >= 0.5 && a[j] <= 2, 0x1p-21, 0) abs

  - name: angles
    matrix: {F: [asin, acos, atan]}
    buffers:
      a: float[768] = random(-1, 1)
    expect:
      out: ${F}(a[j]) within 4096 ulp

  - name: division
    buffers:
      a: float[768] = exp2(random(-60, 60))
      b: float[768] = exp2(random(-60, 60))
    run: divide(out, a, b)
    expect:
      out: a[j] / b[j] within 2.5 ulp
