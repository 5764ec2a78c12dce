description: >
  With FP_CONTRACT off, a product is rounded before it is added or subtracted. With it on, the two may also be fused,
  and then keep every sign.
rule: c:floating-point-macros-and-pragmas
matrix:
  T: [float, double, half]
requires:
  - has(T)
  - T == double || (if(T == half, device.half_fp_config, device.single_fp_config) & CL_FP_ROUND_TO_NEAREST) != 0
options: -I .. -DT=${T}
source: |
  #include "widths.h"
  // Each form has its own operands. A product with several uses would not be fused.
  #define FORM(V, at, value) { \
      size_t slot = at * get_global_size(0) + get_global_id(0); \
      V a = ((global const V *)x)[slot], b = ((global const V *)y)[slot], c = ((global const V *)z)[slot]; \
      ((global V *)out)[slot] = value; \
    }
  #define FORMS(V) \
    FORM(V, 0, a * b + c) FORM(V, 1, a * b - c) FORM(V, 2, c + a * b) FORM(V, 3, c - a * b) \
    FORM(V, 4, -(a * b + c)) FORM(V, 5, -(a * b - c)) FORM(V, 6, -a * b + c) FORM(V, 7, -(a * b) - c) \
    FORM(V, 8, (c += a * b)) FORM(V, 9, (c -= a * b))
  #define PARAMETERS global T *out, global const T *x, global const T *y, global const T *z, int lanes
  #define BOTH if (lanes == 1) { FORMS(T) } else { FORMS(WIDE(T, 4)) }
  WIDE_KERNEL by_default(PARAMETERS) { BOTH }
  WIDE_KERNEL off_in_a_block(PARAMETERS) {
    #pragma OPENCL FP_CONTRACT OFF
    BOTH
  }
  #pragma OPENCL FP_CONTRACT OFF
  WIDE_KERNEL on_in_a_block(PARAMETERS) {
    #pragma OPENCL FP_CONTRACT ON
    BOTH
  }
  // The block above has ended, and its pragma with it.
  WIDE_KERNEL off_in_the_file(PARAMETERS) { BOTH }
functions:
  form(at, product, c): >-
    [product + c, product - c, c + product, c - product, -(product + c), -(product - c), c - product, -product - c,
    c + product, c - product][at]
  separate(at, n): form(at, T(x[at][n] * y[at][n]), z[at][n])
  fused(at, n): form(at, x[at][n] * y[at][n], z[at][n])
  # The embedded profile may lose the sign of a zero.
  judged(value): if(value == 0 && device.profile != "FULL_PROFILE", one_of(0.0, -0.0), value)
buffers:
  x: T[10][64] = random(16, 32) * cycle(1, -1, 1)
  y: T[10][64] = random(1, 2)
  # Many of the sums cancel all but the product's rounding error.
  z: T[10][64] = if(j % 8 < 6, x[i][j] * y[i][j] * cycle(1, -1), random(-64, 64))
  out: T[10][64]
cases:
  - name: rounded twice
    matrix:
      KERNEL: [off_in_a_block, off_in_the_file]
      N: [1, 4]
    run: ${KERNEL}(out, x, y, z, int(N))
    global: 64 / N
    local: 1
    expect:
      out: judged(separate(i, j))
  - name: fused or not
    matrix:
      KERNEL: [by_default, on_in_a_block]
      N: [1, 4]
    run: ${KERNEL}(out, x, y, z, int(N))
    global: 64 / N
    local: 1
    expect:
      out: one_of(separate(i, j), fused(i, j)) within 0 ulp
