description: A relation that holds gives 1 for scalars, and -1 in each lane of an integer vector of the same size.
rule: c:relational-functions
matrix:
  T, TRUTH: [[float, int], [double, long], [half, short]]
requires:
  - opencl >= 1.1
  - has(T)
  - (if(T == half, device.half_fp_config, device.single_fp_config) & CL_FP_INF_NAN) != 0
options: -I .. -DT=${T}
source: |
  #include "widths.h"
  #define CLASS(F) KERNEL1(test_##F, ${TRUTH}, T, CALL1, F)
  #define RELATION(F) KERNEL2(test_##F, ${TRUTH}, T, T, CALL2, F)
  CLASS(isfinite) CLASS(isinf) CLASS(isnan) CLASS(isnormal) CLASS(signbit)
  RELATION(isequal) RELATION(isnotequal) RELATION(isgreater) RELATION(isgreaterequal) RELATION(isless)
  RELATION(islessequal) RELATION(islessgreater) RELATION(isordered) RELATION(isunordered)
buffers:
  a: T[COUNT] = edges(0)
  out: TRUTH[6][COUNT]
global: COUNT
local: 1
cases:
  - name: classes
    matrix:
      F: [isfinite, isinf, isnan, isnormal, signbit]
    let: {COUNT: 480}
    run: test_${F}(out, a)
    expect:
      out: if(${F}(a[j]), if(i == 0, 1, -1), 0)

  - name: comparisons
    matrix:
      F: [isequal, isnotequal, isgreater, isgreaterequal, isless, islessequal, islessgreater, isordered, isunordered]
    let: {COUNT: 4320}
    buffers:
      b: T[COUNT] = edges(1)
    run: test_${F}(out, a, b)
    expect:
      out: if(${F}(a[j], b[j]), if(i == 0, 1, -1), 0)
