# fuzz: kernels
# symptom: wrong data in `out`
# feature: bitwise and
# feature: switch
description: >-
  A switch on the two low bits of a number takes the case with that value. Optimisers narrow it to a type of two bits.
rule: c:operators-bitwise
source: |
  kernel void choose(global uint *out, global const uint *in) {
    int id = get_global_id(0);
    switch (in[id] & 3u) {
      case 1:
      case 2: out[id] = 1;
    }
  }
buffers:
  out: uint[4] = 0
  in: uint[4] = i
run: choose(out, in)
global: 4
expect:
  out: [0, 1, 1, 0]
