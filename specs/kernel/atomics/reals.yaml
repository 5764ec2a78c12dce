description: >-
  With cl_ext_float_atomics, real numbers are added, subtracted and compared atomically, and no update is lost.
rule: cl_ext_float_atomics
matrix:
  T: [float, double]
  SPACE: [global, local]
requires:
  - has("cl_ext_float_atomics") && has("CL3.0")
  - has("__opencl_c_ext_fp${T.bits}_${SPACE}_atomic_add") && has("__opencl_c_ext_fp${T.bits}_${SPACE}_atomic_min_max")
options: -cl-std=CL3.0
source: |
  #if ${T.bits} == 64
  #pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
  #pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
  #endif
  #define HOW memory_order_relaxed, memory_scope_work_group
  kernel void fold(global const ${T} *x, global ${T} *out, global ${T} *old,
                   global atomic_${T} *global_cells, local atomic_${T} *local_cells) {
    size_t id = get_local_id(0);
    if (id < 5) atomic_init(&${SPACE}_cells[id], 0.25f);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    atomic_fetch_add_explicit(&${SPACE}_cells[0], x[id], HOW);
    atomic_fetch_sub_explicit(&${SPACE}_cells[1], x[id], HOW);
    atomic_fetch_min_explicit(&${SPACE}_cells[2], x[id], HOW);
    atomic_fetch_max_explicit(&${SPACE}_cells[3], x[id], HOW);
    old[id] = atomic_fetch_add_explicit(&${SPACE}_cells[4], (${T})1, HOW);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (id < 4) out[id] = atomic_load_explicit(&${SPACE}_cells[id], HOW);
  }
buffers:
  # Sums of these are exact in any order.
  x: T[32] = int(random(-1000, 1000)) * 0.5
  out: T[4]
  old: T[32]
  cells: T[5]
run: fold(x, out, old, cells, local(T[5]))
global: 32
local: 32
expect:
  out: 0.25 + sum(x), 0.25 - sum(x), min(min(x), 0.25), max(max(x), 0.25)
  old: 0.25 + i unordered
