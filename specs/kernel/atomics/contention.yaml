description: When many work-items update one location atomically, no update is lost and no two see the same old value.
rule: c:atomic-legacy
requires: [opencl >= 1.1, device.max_work_group_size >= 64]
source: |
  #define ID get_global_id(0)
  kernel void tickets(global int *counters, global int *up, global int *down) {
    up[ID] = atomic_inc(&counters[0]);
    down[ID] = atomic_dec(&counters[1]);
  }
  #define FOLD(cells, value) \
    atomic_add(&cells[0], value); \
    atomic_sub(&cells[1], value); \
    atomic_min(&cells[2], value); \
    atomic_max(&cells[3], value); \
    atomic_or(&cells[4], 1 << ID % 31); \
    atomic_and(&cells[5], ~(1 << ID % 31)); \
    atomic_xor(&cells[6], ID + 1);
  kernel void fold_global(global const int *x, global int *cells) { FOLD(cells, x[ID]) }
  kernel void fold_local(global const int *x, global int *out) {
    local int cells[7];
    size_t id = get_local_id(0);
    if (id < 7) cells[id] = out[7 * get_group_id(0) + id];
    barrier(CLK_LOCAL_MEM_FENCE);
    FOLD(cells, x[ID])
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < 7) out[7 * get_group_id(0) + id] = cells[id];
  }
  kernel void swap_int(global int *x) { x[ID + 1] = atomic_xchg(x, x[ID + 1]); }
  kernel void swap_float(global float *x) { x[ID + 1] = atomic_xchg(x, x[ID + 1]); }
  kernel void swap_local_float(global float *x) {
    local float cell;
    if (ID == 0) cell = x[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    x[ID + 1] = atomic_xchg(&cell, x[ID + 1]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (ID == 0) x[0] = cell;
  }
  kernel void retry(global const int *x, global int *total) {
    for (int seen = 0, guess = -1; seen != guess;) {
      guess = seen;
      seen = atomic_cmpxchg(total, guess, guess + x[ID]);
    }
  }
  #ifdef cl_khr_int64_base_atomics
  #pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
  kernel void carry(global ulong *total, global ulong *old) { old[ID] = atom_add(total, 0xc0000001UL); }
  #endif
let:
  COUNT: 16384
global: COUNT
local: 64
cases:
  - name: tickets
    buffers:
      counters: int[2] = 0
      up: int[COUNT]
      down: int[COUNT]
    run: tickets(counters, up, down)
    expect:
      counters: COUNT, -COUNT
      up: i unordered
      down: -i unordered
  - name: fold-global
    buffers:
      x: int[COUNT] = random(-100000, 100000)
      cells: int[7] = 0, 0, 0, 0, 0, -1, 0
    run: fold_global(x, cells)
    expect:
      # The exclusive or of 1 to n is n, when n is a multiple of 4.
      cells: sum(x), -sum(x), min(x), max(x), INT_MAX, INT_MIN, COUNT
  - name: fold-local
    buffers:
      x: int[8][64] = random(-100000, 100000)
      cells: int[8][7] = cycle(0, 0, INT_MAX, INT_MIN, 0, -1, 0)
    run: fold_local(x, cells)
    global: 512
    expect:
      cells[0..8][0..2]: sum(x[i]) * (1 - 2 * j)
      cells[0..8][2..4]: if(j == 2, min(x[i]), max(x[i]))
      cells[0..8][4..6]: if(j == 4, INT_MAX, INT_MIN)
      cells[0..8][6..7]: (64 * i) ^ (64 * i + 64)
  - name: exchange
    matrix: {T: [int, float]}
    buffers:
      x: T[COUNT + 1] = i
    run: swap_${T}(x)
    expect:
      x: i unordered
    check: result(x)[0] != 0
  - name: exchange-local-float
    buffers:
      x: float[65] = i + 0.5
    run: swap_local_float(x)
    global: 64
    expect:
      x: i + 0.5 unordered
    check: result(x)[0] != 0.5
  - name: compare-and-retry
    buffers:
      x: int[1024] = random(1, 1000)
      total: int[1] = 0
    run: retry(x, total)
    global: 1024
    expect:
      total: sum(x)
  - name: carry-into-the-high-half
    rule: c:atomic-legacy-int64
    requires: has("cl_khr_int64_base_atomics")
    buffers:
      total: ulong[1] = 0
      old: ulong[COUNT]
    run: carry(total, old)
    expect:
      total: COUNT * 0xc0000001
      old: i * 0xc0000001 unordered
