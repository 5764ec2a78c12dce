description: Atomic functions work through a generic pointer that is global in some groups and local in others.
import: spaces.yaml
rule: [c:the-generic-address-space, c:atomic-functions]
matrix:
  T: [int, uint]
source: |
  ${prelude}
  #define HOW memory_order_relaxed, memory_scope_work_group
  APART void contend(volatile atomic_${T} *cells, ${T} *expected, ${T} id) {
    atomic_fetch_add_explicit(cells, id + 1, HOW);
    atomic_fetch_sub_explicit(cells + 1, 2, HOW);
    atomic_fetch_or_explicit(cells + 2, 256 << id, HOW);
    atomic_fetch_xor_explicit(cells + 3, 3 << id, HOW);
    atomic_fetch_and_explicit(cells + 4, ~(4 << id), HOW);
    atomic_fetch_min_explicit(cells + 5, id - 1, HOW);
    atomic_fetch_max_explicit(cells + 6, id - 1, HOW);
    // The first try fails, and tells the value. No more can fail than there are other work-items.
    *expected = 0;
    while (!atomic_compare_exchange_strong_explicit(cells + 7, expected, *expected + 5, memory_order_relaxed, HOW)) {}
  }
  kernel void apply(global ${T} *out, global atomic_${T} *far) {
    local atomic_${T} near[8];
    local ${T} near_expected[8];
    ${T} id = get_local_id(0), group = get_group_id(0), mine;
    volatile atomic_${T} *cells = group & 1 ? (atomic_${T} *)near : (atomic_${T} *)(far + 8 * group);
    if (id == 0) for (int at = 0; at < 8; at++) atomic_init(cells + at, 100);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    contend(cells, group & 2 ? (${T} *)&mine : (${T} *)(near_expected + id), id);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (id == 0) for (int at = 0; at < 8; at++) {
      ${T} old = atomic_exchange_explicit(cells + at, at, HOW);
      out[8 * group + at] = old + atomic_load_explicit(cells + at, HOW) - at;
    }
  }
let:
  GROUP: min(8, device.max_work_group_size)
  ALL: (1 << GROUP) - 1
buffers:
  out: T[4][8]
  far: T[4][8] = 0
run: apply(out, far)
global: 4 * GROUP
local: GROUP
expect:
  out: >-
    [100 + GROUP * (GROUP + 1) / 2, 100 - 2 * GROUP, 100 | ALL << 8, 100 ^ ALL ^ ALL << 1, 100 - (100 & ALL << 2),
    if(T == int, -1, if(GROUP > 1, 0, 100)), if(T == int, 100, T.max), 100 + 5 * GROUP][j]
  far: if(i % 2 == 0, j, 0)
