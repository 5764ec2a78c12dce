# fuzz: kernels
# symptom: wrong data in `out155`
# feature: remainder operator
# feature: vector
description: A vector literal may be made of constant vectors of two, three and four lanes.
rule: c:vector-literals
requires:
  - opencl_c >= 1.2
source: |
  kernel void generated(global int16 *out155) {
    out155[0] = (int16)((int4)(40, -30, -8, 40), (int3)(72), convert_int4((uint4)(196u, 255u, 113u, 0u)) % -31109,
                        (int3)(-27534), (int2)(1, 5));
  }
buffers:
  out155: int16[1] = 77
run: generated(out155)
global: 1
expect:
  out155: [40, -30, -8, 40, 72, 72, 72, 196, 255, 113, 0, -27534, -27534, -27534, 1, 5]
