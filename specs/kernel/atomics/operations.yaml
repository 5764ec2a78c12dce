description: >-
  Each atomic function of OpenCL C 1.x returns the old value and stores the new one, in global and local memory.
rule: ${if(T.bits == 64, "c:atomic-legacy-int64", "c:atomic-legacy")}
matrix:
  PREFIX, T: [[atomic, int], [atomic, uint], [atom, int], [atom, uint], [atom, long], [atom, ulong]]
requires:
  - opencl >= 1.1
  - T.bits == 32 || has("cl_khr_int64_base_atomics") && has("cl_khr_int64_extended_atomics")
source: |
  #pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
  #pragma OPENCL EXTENSION cl_khr_global_int32_extended_atomics : enable
  #pragma OPENCL EXTENSION cl_khr_local_int32_base_atomics : enable
  #pragma OPENCL EXTENSION cl_khr_local_int32_extended_atomics : enable
  #define CALL(PREFIX, cell) ( \
    op == 0 ? PREFIX##_add(cell, b) : op == 1 ? PREFIX##_sub(cell, b) : op == 2 ? PREFIX##_xchg(cell, b) : \
    op == 3 ? PREFIX##_inc(cell) : op == 4 ? PREFIX##_dec(cell) : op == 5 ? PREFIX##_cmpxchg(cell, b, 42) : \
    op == 6 ? PREFIX##_min(cell, b) : op == 7 ? PREFIX##_max(cell, b) : op == 8 ? PREFIX##_and(cell, b) : \
    op == 9 ? PREFIX##_or(cell, b) : PREFIX##_xor(cell, b))
  #define APPLY(PREFIX, T) \
    kernel void apply_##PREFIX##_##T(int op, global T *cells, global const T *y, global T *local_cells, \
                                     global T##2 *returned) { \
      local T near[4]; \
      size_t id = get_global_id(0); \
      T b = y[id]; \
      near[id % 4] = cells[id]; \
      returned[id] = (T##2)(CALL(PREFIX, &cells[id]), CALL(PREFIX, &near[id % 4])); \
      local_cells[id] = near[id % 4]; \
    }
  APPLY(atomic, int) APPLY(atomic, uint) APPLY(atom, int) APPLY(atom, uint)
  #if defined(cl_khr_int64_base_atomics) && defined(cl_khr_int64_extended_atomics)
  #pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
  #pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
  APPLY(atom, long) APPLY(atom, ulong)
  #endif
let:
  A: T[4096] = edges(0)
  B: T[4096] = edges(1)
buffers:
  cells: T[4096] = A
  y: T[4096] = B
  local_cells: T[4096]
  returned: vec(T, 2)[4096]
run: apply_${PREFIX}_${T}(int(OP), cells, y, local_cells, returned)
global: 4096
local: if(device.max_work_group_size >= 4, 4, 1)
expect:
  returned: A[i]
  cells: NEW
  local_cells: NEW
cases:
  - {name: add, let: {OP: 0, NEW: "T[4096] = T(A[i] + B[i])"}}
  - {name: sub, let: {OP: 1, NEW: "T[4096] = T(A[i] - B[i])"}}
  - {name: xchg, let: {OP: 2, NEW: "T[4096] = B[i]"}}
  - {name: inc, let: {OP: 3, NEW: "T[4096] = T(A[i] + 1)"}}
  - {name: dec, let: {OP: 4, NEW: "T[4096] = T(A[i] - 1)"}}
  - {name: cmpxchg, let: {OP: 5, NEW: "T[4096] = if(A[i] == B[i], 42, A[i])"}}
  - {name: min, let: {OP: 6, NEW: "T[4096] = min(A[i], B[i])"}}
  - {name: max, let: {OP: 7, NEW: "T[4096] = max(A[i], B[i])"}}
  - {name: and, let: {OP: 8, NEW: "T[4096] = A[i] & B[i]"}}
  - {name: or, let: {OP: 9, NEW: "T[4096] = A[i] | B[i]"}}
  - {name: xor, let: {OP: 10, NEW: "T[4096] = A[i] ^ B[i]"}}
