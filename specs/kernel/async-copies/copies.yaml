description: >-
  A group copies exactly the elements that it names between global and local memory, densely or with a stride. A vector
  of 3 is copied as one of 4.
rule: c:async-copies
matrix:
  T: [char, uchar, short, ushort, int, uint, long, ulong, half, float, double]
  N: [1, 2, 3, 4, 8, 16]
tags: ${if(T.min == 0 || T == short || T == double, "slow", "quick")}
# A compiler may refuse the whole program for its largest local array.
requires: [opencl >= 1.1, has(T), device.local_mem_size >= 32 * sizeof(long16)]
source: |
  #define GROUP_SHARE(at, count) for (size_t at = get_local_id(0); at < count; at += get_local_size(0))
  // A stride of 0 asks for the dense function.
  #define COPY(to, from) \
    if (stride) done = async_work_group_strided_copy(to + 1, from + 2, count, stride, 0); \
    else done = async_work_group_copy(to + 1, from + 2, count, 0);
  #define WIDTH(V, N) \
    if (width == N) { \
      prefetch((global const V *)x, 32); \
      if (is_inward) { COPY((local V *)room, (global const V *)x) } \
      else { COPY((global V *)out, (local const V *)room) } \
    }
  // Each group has a row of x and of out, of `length` scalars.
  #define COPIES(T) \
    kernel void copy_##T(global const T *x, global T *out, uint length, int width, \
                         int is_inward, uint count, uint stride) { \
      local T##16 storage[32]; \
      local T *room = (local T *)storage; \
      x += length * get_group_id(0); \
      out += length * get_group_id(0); \
      GROUP_SHARE(at, length) room[at] = is_inward ? out[at] : x[at]; \
      barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); \
      event_t done; \
      WIDTH(T, 1) WIDTH(T##2, 2) WIDTH(T##3, 3) WIDTH(T##4, 4) WIDTH(T##8, 8) WIDTH(T##16, 16) \
      wait_group_events(1, &done); \
      if (is_inward) GROUP_SHARE(at, length) out[at] = room[at]; \
    }
  COPIES(char) COPIES(uchar) COPIES(short) COPIES(ushort) COPIES(int) COPIES(uint) COPIES(float)
  #if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
  COPIES(long) COPIES(ulong)
  #endif
  #ifdef cl_khr_fp64
  COPIES(double)
  #endif
  #ifdef cl_khr_fp16
  #pragma OPENCL EXTENSION cl_khr_fp16 : enable
  COPIES(half)
  #endif
let:
  LANES: if(N == 3, 4, N)
  GROUP: min(8, device.max_work_group_size)
buffers:
  x: T[2][32][LANES] = random()
  out: T[2][32][LANES] = random()
run: copy_${T}(x, out, uint(32 * LANES), int(N), int(INWARD), uint(COUNT), uint(STRIDE))
global: 2 * GROUP
local: GROUP
cases:
  - name: inward
    let: {INWARD: 1, COUNT: 27, STRIDE: 0}
    expect: &dense
      out: if(j >= 1 && j <= COUNT, x[i][j + 1][k], out[i][j][k])
  - name: outward
    let: {INWARD: 0, COUNT: 5, STRIDE: 0}
    expect: *dense
  - name: gather
    let: {INWARD: 1, COUNT: 10, STRIDE: 3}
    expect:
      out: if(j >= 1 && j <= COUNT, x[i][2 + (j - 1) * STRIDE][k], out[i][j][k])
  - name: scatter
    let: {INWARD: 0, COUNT: 6, STRIDE: 5}
    expect:
      out: if(j % STRIDE == 1 && j / STRIDE < COUNT, x[i][2 + j / STRIDE][k], out[i][j][k])
