description: The asynchronous copies move the right elements for the unsigned types, short and double, at every width.
rule: c:async-copies
matrix:
  T: [uchar, short, ushort, uint, ulong, double]
requires: [opencl >= 1.1, has(T)]
timeout: 5m
options: -I .. -DT=${T}
source: |
  #include "widths.h"
  // Two elements come in densely and go out with a stride, and two more the other way round.
  #define COPIES(N) { \
      typedef WIDE(T, N) V; \
      global V *to = (global V *)(out + 128 * ROW(N)); \
      global const V *from = (global const V *)a; \
      local V *room = (local V *)storage; \
      prefetch(from, 8); \
      event_t done = async_work_group_copy(room, from + 1, 2, 0); \
      done = async_work_group_strided_copy(room + 2, from + 4, 2, 3, done); \
      wait_group_events(1, &done); \
      barrier(CLK_LOCAL_MEM_FENCE); \
      done = async_work_group_strided_copy(to + 1, room, 2, 2, 0); \
      done = async_work_group_copy(to + 5, room + 2, 2, done); \
      wait_group_events(1, &done); \
      barrier(CLK_LOCAL_MEM_FENCE); \
    }
  WIDE_KERNEL copy(global T *out, global const T *a, local WIDE(T, 16) *storage) {
    COPIES(1) COPIES(2) COPIES(3) COPIES(4) COPIES(8) COPIES(16)
  }
let:
  LANES: [1, 2, 4, 4, 8, 16]
  # Which element of `a` each element of a row gets.
  ORIGIN: int[128] = if(i < 8, [0, 1, 0, 2, 0, 4, 7, 0][i], 0)
buffers:
  a: T[128] = random()
  out: T[6][128] = 1
run: copy(out, a, local(vec(T, 16)[4]))
global: 1
local: 1
expect:
  # The files in async-copies/ judge the fourth lane of a vector of three.
  out: >-
    if(ORIGIN[j / LANES[i]] == 0, 1, if(i == 2 && j % 4 == 3, _, a[ORIGIN[j / LANES[i]] * LANES[i] + j % LANES[i]]))
