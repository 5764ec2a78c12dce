description: Powers, roots, angles and hypot stay within their ulp bounds, and give the prescribed results exactly.
rule: c:relative-error-as-ulps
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
  BINARY(atan2) BINARY(atan2pi) BINARY(hypot) BINARY(pow) BINARY(powr)
  KERNEL2(test_pown, T, T, int, CALL2, pown)
  KERNEL2(test_rootn, T, T, int, CALL2, rootn)
let:
  COUNT: 5280
  embedded: device.profile == "EMBEDDED_PROFILE"
buffers:
  # Multiplying makes signalling NaNs quiet: a device need not support them.
  a: T[COUNT] = if(i < 4400, edges(0) * 1, random(-2, 8))
  b: T[COUNT] = if(i < 4400, edges(1) * 1, random(-40, 40))
  out: T[6][COUNT]
run: test_${F}(out, a, b)
global: COUNT
local: 1
expect:
  out: ${F}(a[j], b[j]) within if(T == half, HALF + if(embedded, 1, 0), ULPS) ulp
cases:
  - &accuracy
    name: accuracy
    matrix:
      F, ULPS, HALF: [[atan2, 6, 2], [atan2pi, 6, 2], [hypot, 4, 2], [pow, 16, 4], [powr, 16, 4]]

  - &integer
    name: integer exponent
    matrix:
      F, ULPS, HALF: [[pown, 16, 4], [rootn, 16, 4]]
    buffers: &exponents
      b: int[COUNT] = if(i < 4096, edges(1), random(-40, 40))
    expect:
      # An error that is within the bound may take the largest number to infinity.
      out: >-
        if(fabs(a[j]) == T.max && b[j] == 1, one_of(a[j], a[j] * inf), ${F}(a[j], b[j]))
        within if(T == half, HALF + if(embedded, 1, 0), ULPS) ulp

  - <<: *accuracy
    name: many values
    tags: [slow]
    let: {COUNT: 49152}

  - <<: *integer
    name: many integer exponents
    tags: [slow]
    let: {COUNT: 49152}

  - name: zeros and infinities
    rule: c:edge-case-behavior
    matrix:
      F: [atan2pi, hypot, pow, powr]
    expect:
      out: if(a[j] == 0 || b[j] == 0 || isinf(a[j]) || isinf(b[j]), ${F}(a[j], b[j]), _)

  - name: zeros and infinities with an integer exponent
    rule: c:additional-requirements-beyond-c99-tc2
    matrix:
      F: [pown, rootn]
    buffers: *exponents
    expect:
      out: if(a[j] == 0 || b[j] == 0 || isinf(a[j]), ${F}(a[j], b[j]), _)

  - name: powers of one
    rule: c:edge-case-behavior
    matrix:
      F: [pow, powr]
    expect:
      out: if(a[j] == 1, ${F}(a[j], b[j]), _)

  - name: a zero angle has the sign of the first operand
    rule: c:edge-case-behavior
    matrix:
      F: [atan2]
    expect:
      out: if((a[j] == 0 && not signbit(b[j])) || (isfinite(a[j]) && b[j] == inf), atan2(a[j], b[j]), _)
