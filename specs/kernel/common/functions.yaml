description: The common functions of reals, for every type and width, and with scalars in place of vectors.
rule: c:common-functions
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
  UNARY(degrees) UNARY(radians) UNARY(sign)

  #define SCALAR_FIRST(N, F) F(FIRST(N, a), GET(N, b))
  #define SCALARS_FIRST(N, F) F(FIRST(N, a), FIRST(N, b), GET(N, c))
  #define SCALAR_LAST(N, F) F(GET(N, a), GET(N, b), FIRST(N, c))
  #define TWO(F, MIXED) KERNEL2(vector_##F, T, T, T, CALL2, F) KERNEL2(scalar_##F, T, T, T, MIXED, F)
  #define THREE(F, MIXED) KERNEL3(vector_##F, T, T, T, T, CALL3, F) KERNEL3(scalar_##F, T, T, T, T, MIXED, F)
  TWO(max, CALL2_SCALAR) TWO(min, CALL2_SCALAR) TWO(step, SCALAR_FIRST)
  THREE(clamp, CALL3_SCALARS) THREE(mix, SCALAR_LAST) THREE(smoothstep, SCALARS_FIRST)
let:
  COUNT: 4320
  # The bounds date from OpenCL 2.2. Before it, only a gross error fails.
  slack: if(opencl >= 2.2, 1, 16)
  # Only a float in the full profile has bounds for mix and smoothstep. The others need only be recognisable.
  bounded: T == float && device.profile == "FULL_PROFILE"
buffers:
  # Multiplying makes signalling NaNs quiet: a device need not support them.
  a: T[COUNT] = edges(0) * 1
  b: T[COUNT] = edges(1) * 1
  out: T[6][COUNT]
global: COUNT
local: 1
cases:
  - name: angles
    rule: [c:common-functions, c:relative-error-as-ulps]
    matrix:
      F: [degrees, radians]
    run: test_${F}(out, a)
    expect:
      out: ${F}(a[j]) within slack * 2 ulp

  - name: sign
    description: A zero keeps its sign, and a NaN gives zero.
    run: test_sign(out, a)
    expect:
      out: if(isnan(a[j]), one_of(0.0, -0.0), sign(a[j]))

  - name: extremes
    description: Infinities and NaNs give undefined values.
    matrix:
      F: [max, min]
      KIND: &kinds [vector, scalar]
    let: &lanes
      # How many neighbours in each row share a scalar operand.
      shared: if("${KIND}" == "scalar", [1, 2, 3, 4, 8, 16], [1, 1, 1, 1, 1, 1])
    buffers:
      a: T[COUNT] = clamp(edges(0), T.min, T.max)
      b: T[COUNT] = clamp(edges(1), T.min, T.max)
    run: ${KIND}_${F}(out, a, b)
    expect:
      out: ${F}(a[j], b[j - j % shared[i]]) within 0 ulp

  - name: step
    matrix: {KIND: *kinds}
    let: *lanes
    run: ${KIND}_step(out, a, b)
    expect:
      out: step(a[j - j % shared[i]], b[j])

  - name: clamp
    description: It is fmin(fmax(x, low), high), so a NaN gives the lower bound.
    matrix: {KIND: *kinds}
    let: *lanes
    buffers:
      b: T[COUNT] = fmax(edges(1), -inf)
      c: T[COUNT] = fmax(edges(2), b[i])
    run: ${KIND}_clamp(out, a, b, c)
    expect:
      out: clamp(a[j], b[j - j % shared[i]], c[j - j % shared[i]]) within 0 ulp

  - name: mix
    rule: [c:common-functions, c:relative-error-as-ulps]
    matrix: {KIND: *kinds}
    let: *lanes
    buffers:
      a: T[COUNT] = random(-4, 4)
      b: T[COUNT] = random(-4, 4)
      c: T[COUNT] = clamp(random(-0.1, 1.1), 0, 1)
    run: ${KIND}_mix(out, a, b, c)
    expect:
      out: mix(a[j], b[j], c[j - j % shared[i]]) within if(bounded || T == double, slack * 1e-3, 0.05) abs

  - name: smoothstep
    rule: [c:common-functions, c:relative-error-as-ulps]
    matrix: {KIND: *kinds}
    let: *lanes
    buffers:
      a: T[COUNT] = random(-4, 1)
      b: T[COUNT] = a[i] + random(0.5, 6)
      c: T[COUNT] = if(i % 7 == 0, a[i], if(i % 7 == 1, b[i], random(-5, 7)))
    run: ${KIND}_smoothstep(out, a, b, c)
    expect:
      out: >-
        smoothstep(a[j - j % shared[i]], b[j - j % shared[i]], c[j])
        within if(bounded || T == double, slack * 1e-5, 0.02) abs
