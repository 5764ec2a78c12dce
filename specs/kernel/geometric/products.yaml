description: The error of a dot or cross product is bounded by the square of the largest lane, which is at most 8 here.
rule: [c:geometric-functions, c:relative-error-as-ulps]
matrix:
  T: [float, double, half]
requires:
  - opencl >= 1.1
  - has(T)
  - device.profile == "FULL_PROFILE"
options: -I ..
source: |
  #include "widths.h"
  kernel void multiply(global ${R} *out, global const ${V} *a, global const ${V} *b) {
    size_t i = get_global_id(0);
    out[i] = ${F}(a[i], b[i]);
  }
let:
  V: vec(T, N)
  R: if("${F}" == "dot", T, V)
  # The bounds date from OpenCL 2.2. Before it, only a gross error fails.
  slack: if(opencl >= 2.2, 1, 16)
  # The specification gives a double no tighter bound than a float.
  unit: slack * 8 * 8 * max(T.epsilon, FLT_EPSILON)
buffers:
  a: V[256] = random(-8, 8)
  b: V[256] = random(-8, 8)
  out: R[256]
run: multiply(out, a, b)
global: 256
cases:
  - name: scalar result
    matrix: {F: [dot], N: [1, 2, 3, 4]}
    expect:
      out: dot(a[i], b[i]) within (2 * N - 1) * unit abs

  - name: vector result
    description: A fourth lane is zero.
    matrix: {F: [cross], N: [3, 4]}
    expect:
      out: cross(a[i], b[i]) within if(lane == 3, 0, 3 * unit) abs
