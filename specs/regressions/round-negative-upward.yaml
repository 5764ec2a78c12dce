# fuzz: kernels
# symptom: wrong data in `out`
# feature: conversion with a rounding mode
# feature: float
description: A conversion to an integer with _rtp rounds a negative real towards zero.
rule: c:rounding-modes
source: |
  kernel void round_up(global int2 *out, float2 in) { *out = convert_int2_rtp(in); }
buffers:
  out: int2[1]
run: round_up(out, float2(17.5, -46.5))
expect:
  out: [18, -46]
