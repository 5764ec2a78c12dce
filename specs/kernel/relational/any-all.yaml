description: any and all look at the top bit of each lane, and give 1 or 0.
rule: c:relational-functions
matrix:
  T: [char, short, int, long]
  F: [any, all]
requires: [opencl >= 1.1, has(T)]
options: -I .. -DT=${T}
source: |
  #include "widths.h"
  // Each work-item judges the first N of its 16 scalars.
  #define JUDGE(N, F) out[ROW(N) * get_global_size(0) + get_global_id(0)] = F(vload##N(0, a + 16 * get_global_id(0)));
  #define KERNEL(F) kernel void test_##F(global int *out, global const T *a) { \
    JUDGE(1, F) JUDGE(2, F) JUDGE(3, F) JUDGE(4, F) JUDGE(8, F) JUDGE(16, F) \
  }
  KERNEL(any) KERNEL(all)
let:
  widths: [1, 2, 3, 4, 8, 16]
buffers:
  # One negative lane in each place, then none; one lane that is not negative in each place, then none; random lanes.
  a: T[64][16] = if(i < 34, if((j == i % 17) == (i < 17), random(T.min, -1), random(0, T.max)), random())
  out: int[6][64]
run: test_${F}(out, a)
global: 64
expect:
  out: if(${F}(a[j][n] < 0 for n in 0..widths[i]), 1, 0)
