# fuzz: kernels
# symptom: wrong data in `out120`
# feature: 64-bit integer
# feature: division
# feature: swizzle
# feature: vector
description: A quotient of vectors of ulongs can be stored to some lanes of a wider vector.
rule: [c:operators-arithmetic, c:vector-components]
requires:
  - opencl_c >= 1.2
  - has(long)
source: |
  kernel void generated(global ulong4 *out120, global const long2 *data123) {
    ulong4 v22 = (ulong4)(0x30dbeab8UL, 0x18706607UL, 0x6ffdb6edUL, 0x781f95bcUL);
    v22.wy = convert_ulong2(data123[0]) / (ulong2)(0x100000000000000UL, 2051UL);
    out120[0] = v22;
  }
buffers:
  out120: ulong4[1] = 77
  data123: long2[1] = -1
run: generated(out120, data123)
global: 1
local: 1
expect:
  out120: [819718840, 8994024414290371, 1878898413, 255]
