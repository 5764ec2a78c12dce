# fuzz: kernels
# symptom: wrong data in `out78`
# feature: 8-bit integer
# feature: addition
# feature: function
# feature: noinline
# feature: struct
# feature: vector
description: A struct that a function returns has zeros where its initialiser says so, or says nothing.
rule: c:the-opencl-c-programming-language
requires:
  - opencl_c >= 1.2
source: |
  typedef struct { uint2 f0; int f1[4]; uint f2; uchar f3; int2 f4; } S2;
  __attribute__((noinline)) S2 helper1(S2 v36) {
    S2 v40 = {v36.f0, {[3] = 0, [2] = 0, [1] = 0, [0] = 0 + 0}};
    return v40;
  }
  kernel void generated(global S2 *out78) {
    S2 v33 = {(uint2)(0u), {3}};
    S2 v41 = helper1(v33);
    out78[0] = v41;
  }
types:
  S2: struct { uint2 f0; int f1[4]; uint f2; uchar f3; int2 f4; }
buffers:
  out78: S2[1] = [77, 77, 77, 77, 77, 77, 77, 77, 77, 77]
run: generated(out78)
global: 1
local: 1
expect:
  out78: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
