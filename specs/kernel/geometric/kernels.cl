#include "widths.h"

// The kernel F_N, whose operands have N lanes and whose result has LANES.
#define OF_ONE(F, N, LANES) \
  kernel void F##_##N(global WIDE(T, LANES) *out, global const WIDE(T, N) *a) { \
    out[get_global_id(0)] = F(a[get_global_id(0)]); \
  }
#define OF_TWO(F, N, LANES) \
  kernel void F##_##N(global WIDE(T, LANES) *out, global const WIDE(T, N) *a, global const WIDE(T, N) *b) { \
    out[get_global_id(0)] = F(a[get_global_id(0)], b[get_global_id(0)]); \
  }

#ifdef FAST
#define KERNELS(N) OF_ONE(fast_length, N, 1) OF_TWO(fast_distance, N, 1) OF_ONE(fast_normalize, N, N)
#else
#define KERNELS(N) OF_ONE(length, N, 1) OF_TWO(distance, N, 1) OF_ONE(normalize, N, N)
#endif
KERNELS(1) KERNELS(2) KERNELS(3) KERNELS(4)
