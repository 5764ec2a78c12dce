description: >
  An embedded device that cannot round to nearest rounds toward zero: in arithmetic, in the functions that are correctly
  rounded, and in conversions that name no mode.
rule: [embedded-profile-single-fp-config-requirements, c:table-ulp-embedded]
requires: (device.single_fp_config & CL_FP_ROUND_TO_NEAREST) == 0
source: |
  kernel void compute(global float *out, global const float4 *x, global const int *integers) {
    size_t id = get_global_id(0);
    float a = x[id].x, b = x[id].y, c = x[id].z, small = x[id].w, whole;
    out[id] = ${formula};
  }
buffers:
  # Between 1 and 8 in size, so that every exact result fits a double.
  x: float4[512] = random(1.0, 7.9) * cycle(1, -1, 1) * if(lane == 3, 0x1p-10, 1)
  integers: int[512] = random()
  out: float[512]
run: compute(out, x, integers)
global: 512
expect:
  out: convert_float_rtz(EXACT[i]) within 0 ulp
cases:
  - {name: sum, texts: {formula: "a + small"}, let: {EXACT: "double[512] = x[i].x + x[i].w"}}
  - {name: difference, texts: {formula: "a - small"}, let: {EXACT: "double[512] = x[i].x - x[i].w"}}
  - {name: product, texts: {formula: "a * b"}, let: {EXACT: "double[512] = x[i].x * x[i].y"}}
  - {name: fma, texts: {formula: "fma(a, b, c)"}, let: {EXACT: "double[512] = x[i].x * x[i].y + x[i].z"}}
  - {name: fdim, texts: {formula: "fdim(a, small)"}, let: {EXACT: "double[512] = max(x[i].x - x[i].w, 0.0)"}}
  - {name: fract, texts: {formula: "fract(small, &whole)"}, let: {EXACT: "double[512] = x[i].w - floor(x[i].w)"}}
  - {name: conversion, texts: {formula: "convert_float(integers[id])"}, let: {EXACT: "double[512] = integers[i]"}}
