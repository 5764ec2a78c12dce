description: Each math option changes what it promises to, and leaves ordinary arithmetic right.
rule: math-intrinsics-options
source: |
  kernel void compute(global const float *x, global float *out, global int *is_relaxed) {
    out[0] = x[0] * x[1] + x[2];
    out[1] = x[2] - x[0];
  #ifdef __FAST_RELAXED_MATH__
    *is_relaxed = __FAST_RELAXED_MATH__;
  #else
    *is_relaxed = 0;
  #endif
  }
cases:
  - name: permission
    description: These only permit shortcuts, and none of them can change a result that is exact either way.
    rule: [optimization-options, math-intrinsics-options]
    matrix:
      OPTION:
        [mad-enable, no-signed-zeros, unsafe-math-optimizations, finite-math-only, denorms-are-zero, fast-relaxed-math]
    options: -cl-${OPTION}
    buffers: {x: "float[3] = 1.5, -4, 10", out: "float[2]", is_relaxed: "int[1]"}
    run: compute(x, out, is_relaxed)
    expect:
      out: 4, 8.5
      is_relaxed: if("${OPTION}" == "fast-relaxed-math", 1, 0)
  - name: strict
    description: >-
      Optimised or not, a program without those options keeps NaN, the sign of zero and the order of additions.
    rule: [optimization-options, c:inf-nan-and-denormalized-numbers]
    matrix: {OPTION: [-w, -cl-opt-disable]}
    requires: (device.single_fp_config & CL_FP_INF_NAN) != 0
    options: ${OPTION}
    source: |
      #ifdef __FAST_RELAXED_MATH__
      #error Nobody asked for relaxed math.
      #endif
      kernel void compute(global float *x) {
        x[0] = x[0] - x[0];
        x[1] = x[1] + 0.0f;
        x[2] = (x[2] + 0x1p30f) - 0x1p30f;
        x[3] = x[3] != x[3];
      }
    buffers: {x: "float[4] = inf, -0.0, 1, nan"}
    run: compute(x)
    expect: {x: [nan, 0, 0, 1]}
  - name: single-precision-constant
    options: -cl-single-precision-constant
    source: |
      kernel void compute(global int *out) { out[0] = sizeof(0.1); out[1] = 0.1 == 0.1f; }
    buffers: {out: "int[2]"}
    run: compute(out)
    expect: {out: [4, 1]}
  - name: correctly-rounded-divide-sqrt
    requires:
      - opencl >= 1.2
      - (device.single_fp_config & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0
      - (device.single_fp_config & CL_FP_ROUND_TO_NEAREST) != 0
    options: -cl-fp32-correctly-rounded-divide-sqrt
    source: |
      kernel void compute(global float2 *x) {
        float2 given = x[get_global_id(0)];
        x[get_global_id(0)] = (float2)(given.x / given.y, sqrt(given.x));
      }
    buffers: {x: "float2[4096] = random(0.001, 1000.0)"}
    run: compute(x)
    global: 4096
    expect: {x: "float2(x[i].x / x[i].y, sqrt(x[i].x))"}
  - name: contraction-off
    description: With FP_CONTRACT off, a product is rounded before it is added.
    rule: c:floating-point-macros-and-pragmas
    source: |
      #pragma OPENCL FP_CONTRACT OFF
      kernel void compute(global float *x) { x[0] = x[0] * x[1] + x[2]; }
    buffers: {x: "float[3] = 1 + 0x1p-13, 1 - 0x1p-13, -1"}
    run: compute(x)
    expect: {"x[0]": "if((device.single_fp_config & CL_FP_ROUND_TO_NEAREST) != 0, 0.0, -0x1p-24)"}
