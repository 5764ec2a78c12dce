description: printf formats real numbers as C99 does, with every conversion and flag.
rule: c:printf-format-string
requires: opencl >= 1.2
source: |
  kernel void fixed() { printf("%f %F %f\n", 1.5f, -0.25f, 1048576.0f); }
  kernel void rounding() { printf("%.2f %.0f %.1f %.3f\n", 3.14159f, 2.75f, 9.96875f, 0.0009765625f); }
  kernel void widths() { printf("[%8.2f] [%-8.2f] [%08.2f] [%+.1f] [% .1f]\n", 1.5f, 1.5f, -1.5f, 1.5f, 1.5f); }
  kernel void exponent() { printf("%e %.2E %.1e %e\n", 1536.0f, 0.015625f * 3, 0x1p100f, 0.0f); }
  kernel void shortest() { printf("%g %g %g %G %.3g\n", 0.5f, 100000.0f, 1000000.0f, 0x1p-20f, 1234.0f); }
  kernel void alternative_form() { printf("%#.0f %#g\n", 3.0f, 0.5f); }
  kernel void negative_zero() { printf("%.1f %g\n", -0.0f, -0.0f); }
  #ifdef cl_khr_fp64
  kernel void doubles() { printf("%.12f %.3e\n", 1 + 0x1p-30, 0x1p1000); }
  #endif
  kernel void hexadecimal() { printf("%a %A", 1.0f, -1.0f); }
  kernel void special() { printf("%f %e %G %f %F", INFINITY, -INFINITY, INFINITY, NAN, NAN); }
cases:
  - name: fixed
    run: fixed()
    stdout: |
      1.500000 -0.250000 1048576.000000
  - name: rounding
    run: rounding()
    stdout: |
      3.14 3 10.0 0.001
  - name: widths
    run: widths()
    stdout: |
      [    1.50] [1.50    ] [-0001.50] [+1.5] [ 1.5]
  - name: exponent
    run: exponent()
    stdout: |
      1.536000e+03 4.69E-02 1.3e+30 0.000000e+00
  - name: shortest
    run: shortest()
    stdout: |
      0.5 100000 1e+06 9.53674E-07 1.23e+03
  - name: alternative-form
    run: alternative_form()
    stdout: |
      3. 0.500000
  - name: negative-zero
    run: negative_zero()
    stdout: |
      -0.0 -0
  - name: doubles
    requires: has("cl_khr_fp64")
    run: doubles()
    stdout: |
      1.000000000931 1.072e+301
  - name: hexadecimal
    description: The digit before the point may be any but zero.
    run: hexadecimal()
    texts:
      lower: 0x(1[.]?0*p[+]0|2[.]?0*p-1|4[.]?0*p-2|8[.]?0*p-3)
      upper: 0X(1[.]?0*P[+]0|2[.]?0*P-1|4[.]?0*P-2|8[.]?0*P-3)
    check: matches(stdout, "^${lower} -${upper}$")
  - name: special
    requires: (device.single_fp_config & CL_FP_INF_NAN) != 0
    run: special()
    check: matches(stdout, "^inf(inity)? -inf(inity)? INF(INITY)? -?nan[^ ]* -?NAN[^ ]*$")
