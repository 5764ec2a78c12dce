description: From OpenCL C 2.0, the most used functions of a float keep looser bounds under -cl-fast-relaxed-math.
rule: c:table-float-ulp-relaxed
requires:
  - has("CL2.0") || has("CL3.0")
  - device.profile == "FULL_PROFILE"
options: -cl-fast-relaxed-math -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  #define I get_global_id(0)
  #define UNARY(F) kernel void test_##F(global float *out, global const float *a) { out[I] = F(a[I]); }
  UNARY(sin) UNARY(cos) UNARY(exp) UNARY(exp2) UNARY(log) UNARY(log2) UNARY(asin) UNARY(acos) UNARY(atan)
  kernel void divide(global float *out, global const float *a, global const float *b) { out[I] = a[I] / b[I]; }
buffers:
  out: float[768]
run: test_${F}(out, a)
global: 768
cases:
  - name: one turn
    matrix: {F: [sin, cos]}
    buffers:
      a: float[768] = random(-3.14, 3.14)
    expect:
      out: ${F}(a[i]) within 0x1p-11 abs

  - name: exponentials
    matrix: {F: [exp, exp2]}
    buffers:
      a: float[768] = random(-80, 80) / (1 + i % 40)
    expect:
      out: ${F}(a[i]) within 3 + floor(fabs(2 * a[i])) ulp

  - name: logarithms
    matrix: {F: [log, log2]}
    buffers:
      a: float[768] = exp2(random(-120, 120) / (1 + i % 60))
    expect:
      out: ${F}(a[i]) within 3 ulp or if(a[i] >= 0.5 && a[i] <= 2, 0x1p-21, 0) abs

  - name: angles
    matrix: {F: [asin, acos, atan]}
    buffers:
      a: float[768] = random(-1, 1)
    expect:
      out: ${F}(a[i]) within 4096 ulp

  - name: division
    buffers:
      a: float[768] = exp2(random(-60, 60))
      b: float[768] = exp2(random(-60, 60))
    run: divide(out, a, b)
    expect:
      out: a[i] / b[i] within 2.5 ulp
