description: >
  Where C99's annex F or OpenCL C prescribes a result, no error is allowed, and a zero has the prescribed sign.
rule: [c:edge-case-behavior, c:additional-requirements-beyond-c99-tc2]
matrix:
  T: [float, double, half]
requires:
  - opencl >= 1.1
  - has(T)
  - (if(T == half, device.half_fp_config, device.single_fp_config) & CL_FP_INF_NAN) != 0
timeout: 5m
source_file: one-operand.cl
options: -I .. -DT=${T}
buffers:
  a: T[1536] = cycle(at)
  out: T[6][1536]
run: test_${F}(out, a)
global: 1536
local: 1
expect:
  out: gives[j % len(at)]
cases:
  - name: zero keeps its sign
    matrix:
      F: [sin, tan, sinpi, tanpi, asin, atan, asinpi, atanpi, sinh, tanh, asinh, atanh, expm1, log1p, sqrt, cbrt, erf]
    let:
      at: [0.0, -0.0, nan]
      gives: [0.0, -0.0, nan]

  - name: zero gives one
    matrix:
      F: [cos, cospi, cosh, exp, exp2, exp10]
    let:
      at: [0.0, -0.0, nan]
      gives: [1, 1, nan]

  - name: one gives positive zero
    matrix:
      F: [acos, acospi, acosh, log, log2, log10]
    let:
      at: [1, -2, nan]
      gives: [0.0, nan, nan]

  - name: exponentials of infinity
    matrix:
      F, LEAST: [[exp, 0.0], [exp2, 0.0], [exp10, 0.0], [expm1, -1]]
    let:
      at: [-inf, inf, nan]
      gives: [LEAST, inf, nan]

  - name: limits at infinity
    matrix:
      F, BELOW, ABOVE: [[tanh, -1, 1], [erf, -1, 1], [erfc, 2, 0.0], [atanpi, -0.5, 0.5]]
    let:
      at: [-inf, inf, nan]
      gives: [BELOW, ABOVE, nan]

  - name: sinpi of an integer has its sign
    matrix: {F: [sinpi]}
    let:
      at: [1, -1, 2, -2, 1023, -1023, T.max, T.min, inf]
      gives: [0.0, -0.0, 0.0, -0.0, 0.0, -0.0, 0.0, -0.0, nan]

  - name: cospi halfway between integers is positive zero
    matrix: {F: [cospi]}
    let:
      at: [0.5, -0.5, 1.5, -1.5, 1022.5, -1023.5, inf]
      gives: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, nan]

  - name: tanpi of an odd integer has the opposite sign
    matrix: {F: [tanpi]}
    let:
      at: [1, -1, 2, -2, 1023, -1023, T.max, T.min, inf]
      gives: [-0.0, 0.0, 0.0, -0.0, -0.0, 0.0, 0.0, -0.0, nan]

  - name: poles of tanpi
    matrix: {F: [tanpi]}
    let:
      at: [0.5, -0.5, 1.5, -1.5, 1022.5]
      gives: [inf, -inf, -inf, inf, inf]

  - name: poles of tgamma
    matrix: {F: [tgamma]}
    let:
      at: [0.0, -0.0, -1, -2, -inf, inf, nan]
      gives: [inf, -inf, nan, nan, nan, inf, nan]

  - name: zeros and poles of lgamma
    matrix: {F: [lgamma]}
    let:
      at: [1, 2, 0.0, -0.0, -1, -100, -inf, inf, nan]
      gives: [0.0, 0.0, inf, inf, inf, inf, inf, inf, nan]
