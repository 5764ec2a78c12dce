description: >-
  Each atomic operation of cl_ext_float_atomics returns the old value and stores the right new one, also for special
  values, and the queries agree with the feature macros.
rule: cl_ext_float_atomics
matrix:
  T, QUERY: {half: [half, half], float: [float, single], double: [double, double]}
  SPACE, BIT: {global: [global, GLOBAL], local: [local, LOCAL]}
requires: has("cl_ext_float_atomics") && has("CL3.0") && has(T)
options: -cl-std=CL3.0
let:
  OFFERED: device.${QUERY}_fp_atomic_capabilities_ext
  ADDS: (OFFERED & CL_DEVICE_${BIT}_FP_ATOMIC_ADD_EXT) != 0
  COMPARES: (OFFERED & CL_DEVICE_${BIT}_FP_ATOMIC_MIN_MAX_EXT) != 0
  EXCHANGES: (OFFERED & CL_DEVICE_${BIT}_FP_ATOMIC_LOAD_STORE_EXT) != 0
source: |
  #if ${T.bits} == 16
  #pragma OPENCL EXTENSION cl_khr_fp16 : enable
  #elif ${T.bits} == 64
  #pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
  #pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
  #endif
  #define HOW memory_order_relaxed, memory_scope_work_group
  // The cell has a neighbour on each side, which a half shares its word with.
  kernel void apply(int op, global ${T} *a, global const ${T} *b, global ${T} *old, global ${T} *sides,
                    global ${T} *global_room) {
    local ${T} local_room[3];
    size_t id = get_global_id(0);
    ${SPACE} ${T} *room = ${SPACE}_room + ${if("${SPACE}" == "global", "3 * id", "0")};
    ${SPACE} atomic_${T} *cell = (${SPACE} atomic_${T} *)(room + 1);
    room[0] = 3, room[1] = a[id], room[2] = 4;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  #if ${if(ADDS, 1, 0)}
    if (op == 0) old[id] = atomic_fetch_add_explicit(cell, b[id], HOW);
    if (op == 1) old[id] = atomic_fetch_sub_explicit(cell, b[id], HOW);
  #endif
  #if ${if(COMPARES, 1, 0)}
    if (op == 2) old[id] = atomic_fetch_min_explicit(cell, b[id], HOW);
    if (op == 3) old[id] = atomic_fetch_max_explicit(cell, b[id], HOW);
  #endif
  #if ${if(EXCHANGES, 1, 0)}
    if (op == 4) old[id] = atomic_exchange_explicit(cell, b[id], HOW);
    if (op == 5) old[id] = atomic_load_explicit(cell, HOW), atomic_store_explicit(cell, b[id], HOW);
  #endif
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    a[id] = room[1], sides[id] = room[0] * room[2];
  }
cases:
  - name: the features follow the query
    rule: [CL_DEVICE_OPENCL_C_FEATURES, cl_ext_float_atomics]
    functions:
      listed(operation): has("__opencl_c_ext_fp${T.bits}_${SPACE}_atomic_${operation}")
    check:
      - listed("add") == ADDS && listed("min_max") == COMPARES && (T.bits > 16 || listed("load_store") == EXCHANGES)

  - name: each operation
    requires: ADDS || COMPARES || EXCHANGES
    let:
      # Sums of these are exact, and none is subnormal. The NaN is quiet.
      VALUES: T[8] = 0.0, -0.0, 1.5, -2.25, -96, inf, -inf, nan
    functions:
      either_zero(value): if(value == 0, one_of(0.0, -0.0), value)
    buffers:
      a: T[64]
      b: T[64] = VALUES[i % 8]
      old: T[64]
      sides: T[64]
      room: T[192]
    procedures:
      perform(op):
        - write: {a: "VALUES[i / 8]", old: 99, sides: 0}
          run: apply(int(op), a, b, old, sides, room)
          global: 64
          local: 1
          expect: {old: a, sides: 12}
    steps:
      - {when: ADDS, do: perform(0), expect: {a: "a[i] + b[i]"}}
      - {when: ADDS, do: perform(1), expect: {a: "a[i] - b[i]"}}
      - {when: COMPARES, do: perform(2), expect: {a: "either_zero(fmin(a[i], b[i]))"}}
      - {when: COMPARES, do: perform(3), expect: {a: "either_zero(fmax(a[i], b[i]))"}}
      - {when: EXCHANGES, do: perform(4), expect: {a: b}}
      - {when: EXCHANGES, do: perform(5), expect: {a: b}}

  - name: no addition is lost between work-groups
    where: '"${SPACE}" == "global" && T != half'
    requires: ADDS && has("__opencl_c_atomic_scope_device")
    source: |
      #if ${T.bits} == 64
      #pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
      #pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
      #endif
      kernel void total(global atomic_${T} *cell) {
        for (int turn = 0; turn < 64; turn++) {
          atomic_fetch_add_explicit(cell, (${T})3, memory_order_relaxed);
          atomic_fetch_sub_explicit(cell, (${T})2, memory_order_relaxed);
        }
      }
    buffers:
      cell: T[1] = 0
    run: total(cell)
    global: 4096
    expect: {cell: 4096 * 64}
