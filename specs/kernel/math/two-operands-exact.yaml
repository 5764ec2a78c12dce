description: Remainders, extremes and neighbours are exact, and so are their overloads with a scalar operand.
rule: [c:math-functions, c:relative-error-as-ulps]
matrix:
  T: [float, double, half]
requires:
  - opencl >= 1.1
  - has(T)
  - (if(T == half, device.half_fp_config, device.single_fp_config) & CL_FP_INF_NAN) != 0
timeout: 5m
options: -I .. -DT=${T}
source: |
  #include "widths.h"
  BINARY(copysign) BINARY(fdim) BINARY(fmod) BINARY(remainder) BINARY(nextafter)
  BINARY(fmax) BINARY(fmin) BINARY(maxmag) BINARY(minmag)
  KERNEL2(scalar_fmax, T, T, T, CALL2_SCALAR, fmax)
  KERNEL2(scalar_fmin, T, T, T, CALL2_SCALAR, fmin)
let:
  COUNT: 4800
  widths: [1, 2, 3, 4, 8, 16]
buffers:
  # Multiplying makes signalling NaNs quiet: a device need not support them.
  a: T[COUNT] = if(i < 4400, edges(0) * 1, random(-100, 100))
  b: T[COUNT] = if(i < 4400, edges(1) * 1, random(-10, 10))
  out: T[6][COUNT]
global: COUNT
local: 1
cases:
  - &exact
    name: exact
    matrix:
      F: [copysign, fdim, fmod, remainder]
    requires: >-
      "${F}" != "fdim" ||
      T == double || (if(T == half, device.half_fp_config, device.single_fp_config) & CL_FP_ROUND_TO_NEAREST) != 0
    run: test_${F}(out, a, b)
    expect:
      out: ${F}(a[j], b[j])

  - <<: *exact
    name: many values
    tags: [slow]
    let: {COUNT: 49152}

  - name: nextafter
    description: A device that flushes subnormals may step over them.
    run: test_nextafter(out, a, b)
    let:
      steps_over: T == float && (device.single_fp_config & CL_FP_DENORM) == 0
    expect:
      out: if(steps_over && fabs(a[j]) < FLT_MIN, _, nextafter(a[j], b[j]))

  - name: extremes
    description: A NaN loses to a number. Of two zeros, either may win.
    matrix:
      F: [fmax, fmin, maxmag, minmag]
    run: test_${F}(out, a, b)
    expect:
      out: one_of(${F}(a[j], b[j]), ${F}(b[j], a[j]))

  - name: extremes with a scalar
    matrix:
      F: [fmax, fmin]
    run: scalar_${F}(out, a, b)
    expect:
      out: one_of(${F}(a[j], b[j - j % widths[i]]), ${F}(b[j - j % widths[i]], a[j]))
