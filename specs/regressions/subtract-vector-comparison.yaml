# fuzz: kernels
# symptom: wrong data in `out`
# feature: comparison
# feature: subtraction
# feature: vector
description: A comparison of vectors gives -1 where it holds, so subtracting it adds one.
rule: c:operators-relational
source: |
  kernel void count(global int2 *out, global const int2 *in, int2 start) {
    int id = get_global_id(0);
    out[id] = start - (in[id] < (int2)(61));
  }
buffers:
  out: int2[2] = 77
  in: int2[2] = [100, 100, 0, 0]
run: count(out, in, int2(10, 20))
global: 2
expect:
  out: [10, 20, 11, 21]
