description: >-
  The C11-style operations on atomic integers return the old value and store the new one, in each of their forms.
rule: [c:atomic_fetch_key, c:atomic_exchange, c:atomic_compare_exchange, c:atomic_load, c:atomic_store]
matrix:
  T: [int, uint, long, ulong]
  SPACE: [global, local]
requires:
  - has("CL2.0") || has("CL3.0")
  - T.bits == 32 || has("cl_khr_int64_base_atomics") && has("cl_khr_int64_extended_atomics")
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  #if ${T.bits} == 64
  #pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
  #pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
  #endif
  ${form}
  #define TRY(row, call) \
    atomic_init(cell, a); \
    returned[row * count + id] = call; \
    stored[row * count + id] = LOAD(cell);
  kernel void apply(global const ${T} *x, global const ${T} *y, global ${T} *returned, global ${T} *stored,
                    global atomic_${T} *global_cells, local atomic_${T} *local_cells) {
    size_t id = get_global_id(0), count = get_global_size(0);
    ${SPACE} atomic_${T} *cell = &${SPACE}_cells[get_${SPACE}_id(0)];
    ${T} a = x[id], b = y[id], expected = b;
    TRY(0, UPDATE(atomic_fetch_add, cell, b))
    TRY(1, UPDATE(atomic_fetch_sub, cell, b))
    TRY(2, UPDATE(atomic_fetch_or, cell, b))
    TRY(3, UPDATE(atomic_fetch_xor, cell, b))
    TRY(4, UPDATE(atomic_fetch_and, cell, b))
    TRY(5, UPDATE(atomic_fetch_min, cell, b))
    TRY(6, UPDATE(atomic_fetch_max, cell, b))
    TRY(7, UPDATE(atomic_exchange, cell, b))
    TRY(8, (STORE(cell, b), a))
    // A failed comparison leaves the cell's value in `expected`. The weak form may fail though the two are equal.
    TRY(9, COMPARE(atomic_compare_exchange_strong, cell, &expected, 42) ? b : expected)
    bool swapped;
    atomic_init(cell, a);
    expected = b;
    do swapped = COMPARE(atomic_compare_exchange_weak, cell, &expected, 42); while (!swapped && expected == b);
    returned[10 * count + id] = expected;
    stored[10 * count + id] = LOAD(cell);
  }
buffers:
  x: T[4096] = edges(0)
  y: T[4096] = edges(1)
  returned: T[11][4096]
  stored: T[11][4096]
  cells: T[4096]
run: apply(x, y, returned, stored, cells, local(T[4]))
global: 4096
local: if(device.max_work_group_size >= 4, 4, 1)
expect:
  returned: x[j]
  stored[0..2]: T(if(i == 0, x[j] + y[j], x[j] - y[j]))
  stored[2..5]: if(i == 2, x[j] | y[j], if(i == 3, x[j] ^ y[j], x[j] & y[j]))
  stored[5..7]: if(i == 5, min(x[j], y[j]), max(x[j], y[j]))
  stored[7..9]: y[j]
  stored[9..11]: if(x[j] == y[j], 42, x[j])
cases:
  - name: relaxed-in-the-group
    texts:
      form: |
        #define HOW memory_order_relaxed, memory_scope_work_group
        #define LOAD(cell) atomic_load_explicit(cell, HOW)
        #define STORE(cell, value) atomic_store_explicit(cell, value, HOW)
        #define UPDATE(f, cell, value) f##_explicit(cell, value, HOW)
        #define COMPARE(f, cell, old, value) f##_explicit(cell, old, value, memory_order_relaxed, HOW)
  - name: acquire-and-release
    matrix: {T: [uint], SPACE: [global]}
    requires: has("__opencl_c_atomic_order_acq_rel") && has("__opencl_c_atomic_scope_device")
    texts:
      form: |
        #define LOAD(cell) atomic_load_explicit(cell, memory_order_acquire)
        #define STORE(cell, value) atomic_store_explicit(cell, value, memory_order_release)
        #define UPDATE(f, cell, value) f##_explicit(cell, value, memory_order_acq_rel)
        #define COMPARE(f, cell, old, value) f##_explicit(cell, old, value, memory_order_acq_rel, memory_order_acquire)
  - name: sequentially-consistent
    matrix: {T: [int, ulong], SPACE: [global]}
    requires: has("__opencl_c_atomic_order_seq_cst") && has("__opencl_c_atomic_scope_device")
    texts:
      form: |
        #define LOAD(cell) atomic_load(cell)
        #define STORE(cell, value) atomic_store(cell, value)
        #define UPDATE(f, cell, value) f(cell, value)
        #define COMPARE(f, cell, old, value) f(cell, old, value)
