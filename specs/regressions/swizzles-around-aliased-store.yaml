# fuzz: kernels
# symptom: wrong data in `out`
# feature: function
# feature: noinline
# feature: pointer
# feature: swizzle
# feature: vector
description: Stores to some lanes of a vector see a store to all of it that came between them through another pointer.
rule: c:vector-components
source: |
  __attribute__((noinline)) void store(private int4 *private *private *whole, private int4 *lanes) {
    (*lanes).xw = (int2)(0);
    ***whole = (int4)(-2002181322);
    (*lanes).yx = (int2)(6, 5);
  }
  kernel void overwrite(global int4 *out) {
    int4 value = (int4)(1, 2, 3, 4);
    private int4 *near = &value;
    private int4 *private *far = &near;
    store(&far, *far);
    out[0] = value;
  }
buffers:
  out: int4[1] = 77
run: overwrite(out)
global: 1
expect:
  out: int4(5, 6, -2002181322, -2002181322)
