# fuzz: kernels
# symptom: wrong data in `out`
# feature: 16-bit integer
# feature: division
# feature: swizzle
# feature: upsample
# feature: vector
description: upsample joins two shorts that were cut from the lanes of vectors of three.
rule: c:integer-functions
requires: opencl >= 1.1
source: |
  kernel void join(global uint *out, global const uint3 *in) {
    int id = get_global_id(0);
    out[id] = upsample((ushort)((uint3)(36u, 5625u, 0x5919d240u) / in[id]).x, (ushort)in[id].x);
  }
buffers:
  out: uint[1] = 77
  in: uint3[1] = [6, 75, 2911711000]
run: join(out, in)
expect:
  out: 0x00060006
