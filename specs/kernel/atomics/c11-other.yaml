description: >-
  Atomic flags, reals and fences of the C11 style work, and counters lose no update at the scope that they name.
requires: has("CL2.0") || has("CL3.0")
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
cases:
  - name: real
    rule: [c:atomic-integer-and-floating-point-types, c:atomic_exchange, c:atomic_compare_exchange]
    matrix: {T: [float, double]}
    requires: T == float || has(double) && has("cl_khr_int64_base_atomics") && has("cl_khr_int64_extended_atomics")
    source: |
      #if ${T.bits} == 64
      #pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
      #pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
      #endif
      #define HOW memory_order_relaxed, memory_scope_work_group
      kernel void shift(global atomic_${T} *cell, global ${T} *out) {
        atomic_init(cell, 0.5f);
        out[0] = atomic_exchange_explicit(cell, -1.25f, HOW);
        out[1] = atomic_load_explicit(cell, HOW);
        ${T} guess = 7;
        out[2] = atomic_compare_exchange_strong_explicit(cell, &guess, 8, memory_order_relaxed, HOW);
        out[3] = atomic_compare_exchange_strong_explicit(cell, &guess, 9, memory_order_relaxed, HOW);
        out[4] = atomic_load_explicit(cell, HOW);
        atomic_store_explicit(cell, 0x1p100f, HOW);
      }
    buffers: {cell: "T[1]", out: "T[5]"}
    run: shift(cell, out)
    expect: {cell: 0x1p100, out: [0.5, -1.25, 0, 1, 9]}
  - name: flag
    description: Of all the work-items that set a clear flag, exactly one finds it clear.
    rule: [c:atomic_flag_test_and_set, c:atomic_flag_clear]
    matrix: {FORM: [explicit, plain]}
    requires: >-
      "${FORM}" == "explicit" || has("__opencl_c_atomic_order_seq_cst") && has("__opencl_c_atomic_scope_device")
    source: |
      #define explicit(f) f##_explicit(flag, memory_order_relaxed, memory_scope_work_group)
      #define plain(f) f(flag)
      kernel void race(global atomic_flag *flag, global int *first, global int *second) {
        size_t id = get_local_id(0);
        if (id == 0) ${FORM}(atomic_flag_clear);
        barrier(CLK_GLOBAL_MEM_FENCE);
        first[id] = ${FORM}(atomic_flag_test_and_set);
        barrier(CLK_GLOBAL_MEM_FENCE);
        if (id == 0) ${FORM}(atomic_flag_clear);
        barrier(CLK_GLOBAL_MEM_FENCE);
        second[id] = ${FORM}(atomic_flag_test_and_set);
      }
    buffers: {flag: "int[1] = 0", first: "int[16]", second: "int[16]"}
    run: race(flag, first, second)
    global: 16
    local: 16
    expect:
      first: min(i, 1) unordered
      second: min(i, 1) unordered
  - name: tickets-across-groups
    rule: [c:atomic_fetch_key, c:memory-scope]
    matrix:
      SCOPE, FEATURE: [[device, device], [all_svm_devices, all_devices]]
    requires: has("__opencl_c_atomic_scope_${FEATURE}")
    source: |
      kernel void draw(global atomic_uint *counter, global uint *tickets) {
        tickets[get_global_id(0)] = atomic_fetch_add_explicit(counter, 1, memory_order_relaxed, memory_scope_${SCOPE});
      }
    buffers: {counter: "uint[1] = 0", tickets: "uint[65536]"}
    run: draw(counter, tickets)
    global: 65536
    expect: {counter: 65536, tickets: i unordered}
  - name: fence
    description: Whoever sees a flag between a release and an acquire fence also sees the data written before it.
    rule: [c:fences, memory-ordering-fence]
    source: |
      #define HOW memory_order_relaxed, memory_scope_work_group
      kernel void publish(global const int *x, global int *data, global atomic_int *flags, global int *out) {
        size_t id = get_global_id(0), other = id ^ 9;
        data[id] = x[id];
        atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_work_group);
        atomic_store_explicit(&flags[id], 1, HOW);
        int is_up = atomic_load_explicit(&flags[other], HOW);
        atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_work_group);
        int early = is_up ? data[other] : 0;
        barrier(CLK_GLOBAL_MEM_FENCE);
        out[id] = is_up ? early : data[other];
      }
    buffers: {x: "int[64] = random()", data: "int[64]", flags: "int[64] = 0", out: "int[64]"}
    run: publish(x, data, flags, out)
    global: 64
    local: 16
    expect: {out: "x[i ^ 9]"}
  - name: pointer-sized
    rule: [c:atomic-integer-and-floating-point-types, c:atomic_fetch_key]
    requires: device.address_bits == 32 || has("cl_khr_int64_base_atomics") && has("cl_khr_int64_extended_atomics")
    source: |
      #ifdef cl_khr_int64_extended_atomics
      #pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
      #pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
      #endif
      #define HOW memory_order_relaxed, memory_scope_work_group
      kernel void advance(global int *x) {
        local atomic_uintptr_t cursor;
        if (get_local_id(0) == 0) atomic_init(&cursor, (uintptr_t)x);
        barrier(CLK_LOCAL_MEM_FENCE);
        *(global int *)atomic_fetch_add_explicit(&cursor, (ptrdiff_t)sizeof(int), HOW) = get_local_id(0);
      }
    buffers: {x: "int[16]"}
    run: advance(x)
    global: 16
    local: 16
    expect: {x: i unordered}
  - name: static-initialiser
    rule: c:the-atomic_var_init-macro
    requires: has("__opencl_c_program_scope_global_variables")
    source: |
      global atomic_int counter = ATOMIC_VAR_INIT(40);
      kernel void draw(global int *tickets) {
        tickets[get_global_id(0)] =
          atomic_fetch_add_explicit(&counter, 1, memory_order_relaxed, memory_scope_work_group);
      }
    buffers: {tickets: "int[16]"}
    run: draw(tickets)
    global: 16
    local: 16
    expect: {tickets: 40 + i unordered}
