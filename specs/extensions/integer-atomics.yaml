description: >-
  Each extension for atomics works with only its own pragma, and its `atom_` functions lose no update when many
  work-items share a cell.
matrix:
  EXTENSION, T, SPACE, IS_BASE:
    global-32-base: [cl_khr_global_int32_base_atomics, int, global, true]
    global-32-extended: [cl_khr_global_int32_extended_atomics, int, global, false]
    local-32-base: [cl_khr_local_int32_base_atomics, int, local, true]
    local-32-extended: [cl_khr_local_int32_extended_atomics, int, local, false]
    global-64-base: [cl_khr_int64_base_atomics, long, global, true]
    global-64-extended: [cl_khr_int64_extended_atomics, long, global, false]
    local-64-base: [cl_khr_int64_base_atomics, long, local, true]
    local-64-extended: [cl_khr_int64_extended_atomics, long, local, false]
rule: ["c:${EXTENSION}", "${EXTENSION}"]
requires: has("${EXTENSION}") && has(T)
source: |
  #pragma OPENCL EXTENSION ${EXTENSION} : enable
  kernel void fold(global ${T} *global_cells, global const ${T} *x, global ${T} *tickets) {
    local ${T} local_cells[6];
    volatile ${SPACE} ${T} *cells = ${SPACE}_cells;
    size_t id = get_global_id(0);
    ${T} value = x[id];
  #if ${if(IS_LOCAL, 1, 0)}
    if (id == 0) for (int n = 0; n < 6; n++) cells[n] = global_cells[n];
    barrier(CLK_LOCAL_MEM_FENCE);
  #endif
  #if ${if(IS_BASE, 1, 0)}
    atom_add(cells, value), atom_sub(cells + 1, value), atom_dec(cells + 2);
    tickets[id] = atom_inc(cells + 3);
    // Just one work-item wins the comparison.
    if (atom_cmpxchg(cells + 4, START, START + 1) == START) atom_add(cells + 1, (${T})1);
    // Each value is handed on once, so all cancel but the first and the last.
    atom_add(cells + 2, atom_xchg(cells + 5, value) - value);
  #else
    atom_min(cells, value), atom_max(cells + 1, value), atom_xor(cells + 2, value);
    atom_and(cells + 3, ~((${T})1 << id % ${T.bits - 3})), atom_or(cells + 4, (${T})1 << id % ${T.bits - 3});
    atom_max((volatile ${SPACE} u${T} *)cells + 5, (u${T})value);
    tickets[id] = START + id;
  #endif
  #if ${if(IS_LOCAL, 1, 0)}
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id == 0) for (int n = 0; n < 6; n++) global_cells[n] = cells[n];
  #endif
  }
options: -D START=((${T})${START})
let:
  IS_LOCAL: '"${SPACE}" == "local"'
  GROUP: min(64, min(device.max_work_group_size, device.max_work_item_sizes[0]))
  N: if(IS_LOCAL, GROUP, 64 * GROUP)
  # The tickets carry into the upper half of the cell.
  START: (1 << T.bits / 2) - 2
  X: T[N] = random(T.min / 8192, T.max / 8192)
  XOR: T[N] = if(i == 0, START, XOR[i - 1]) ^ X[i]
  TOUCHED: (1 << min(N, T.bits - 3)) - 1
buffers:
  cells: T[6] = if(not IS_BASE && i == 3, -1, START)
  x: T[N] = X
  tickets: T[N]
steps:
  - run: fold(cells, x, tickets)
    global: N
    local: GROUP
    expect: {tickets: START + i unordered}
  - when: IS_BASE
    let: {last: "result(cells)[5]"}
    expect:
      cells: START + sum(X), START - sum(X) + 1, 2 * START - N - last, START + N, START + 1, last
    check: any(value == last for value in X)
  - when: not IS_BASE
    expect:
      cells: >-
        min(min(X), START), max(max(X), START), XOR[N - 1], ~T(TOUCHED), START | TOUCHED,
        T(max(max(T.unsigned(value) for value in X), START))
