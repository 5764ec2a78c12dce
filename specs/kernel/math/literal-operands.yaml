description: The math functions are right to 16 ulp when a compiler can work them out from literals, also at poles.
rule: [c:math-functions, c:relative-error-as-ulps]
matrix:
  T: [float, double]
requires:
  - has(T)
  - (device.single_fp_config & CL_FP_INF_NAN) != 0
options: -I .. -DT=${T}
# The list is both OpenCL C and the expected values.
source: |
  #include "widths.h"
  #define R(value) ((T)(value))
  kernel void fold(global T *out) {
    T results[] = {${list}};
    for (int n = 0; n < sizeof(results) / sizeof(*results); n++) out[n] = results[n];
  }
functions:
  R(value): T(value)
texts:
  list: &list |
    sqrt(R(-1)), sqrt(R(6.25f)), rsqrt(R(-4)), rsqrt(R(0)), rsqrt(R(5)), cbrt(R(-27)), log(R(-1)), log(R(0)), log(R(7)),
    log2(R(0.375f)), log10(R(1000)), log1p(R(-1)), exp(R(1.5f)), exp2(R(-3.5f)), exp10(R(-2)), expm1(R(0.25f)),
    sin(R(3)), cos(R(-2)), tan(R(1.5f)), sinpi(R(0.125f)), cospi(R(0.75f)), tanpi(R(-0.375f)),
    asin(R(2)), acos(R(-0.5f)), atan(R(9)), asinpi(R(0.5f)), acospi(R(-1)), atanpi(R(-3)),
    atan2(R(-1), R(-2)), atan2pi(R(3), R(-1)), sinh(R(-2)), cosh(R(0.5f)), tanh(R(-0.75f)),
    asinh(R(-3)), acosh(R(0.5f)), acosh(R(4)), atanh(R(1)), erf(R(0.5f)), erfc(R(1.5f)), tgamma(R(4.5f)),
    pow(R(-2), R(3)), pow(R(-2), R(0.5f)), powr(R(-2), R(2)), pown(R(-1.5f), -3), rootn(R(-32), 5), rootn(R(-4), 2),
    hypot(R(-5), R(12)), fmod(R(-7.5f), R(2)), fmod(R(1), R(0)), remainder(R(5), R(2)), fdim(R(3), R(-1)),
    minmag(R(-3), R(2)), ldexp(R(3), -4), logb(R(-20)), round(R(-2.5f)), rint(R(3.5f)), fma(R(2), R(-3), R(1)),
    degrees(R(2)), radians(R(30)), step(R(1), R(1)), sign(R(-3)), clamp(R(5), R(-1), R(2))
let:
  want: *list
buffers:
  out: T[len(want)]
run: fold(out)
expect:
  out: want within 16 ulp
