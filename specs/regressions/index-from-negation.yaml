# fuzz: kernels
# symptom: wrong data in `out`
# feature: argument by value
# feature: logical not
# feature: private array
description: A store to a private array lands where a logical negation says, and a load with another index finds it.
rule: c:operators-logical-unary
source: |
  kernel void pick(global uint *out, global const uint *flags, global const uint *in, uint filler, int at) {
    int id = get_global_id(0);
    uint slots[5] = {0, 4096, 21845, filler, 32768};
    slots[(int)(uint)!flags[id]] = in[id];
    out[id] = slots[at];
  }
buffers:
  out: uint[16] = 77
  flags: uint[16] = 65535 - i
  in: uint[16] = i
run: pick(out, flags, in, uint(0), int(0))
global: 16
local: 16
expect:
  out: i
