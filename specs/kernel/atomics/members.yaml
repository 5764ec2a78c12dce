description: >
  An atomic operation on a member of a struct changes that member alone, also when another atomic's result chooses the
  struct, and when plain stores go to the members beside it.
rule: c:atomic-functions
matrix:
  C11: {legacy: 0, c11: 1}
requires: [opencl >= 1.1, C11 == 0 || has("CL2.0") || has("CL3.0")]
options: ${if(C11 == 0, "", if(has("CL3.0"), "-cl-std=CL3.0", "-cl-std=CL2.0"))}
source: |
  #if ${C11}
  typedef atomic_uint Cell;
  #define START(cell, value) atomic_init(cell, value)
  #define ADD(cell, value) atomic_fetch_add_explicit(cell, value, memory_order_relaxed, memory_scope_work_group)
  #define MAX(cell, value) atomic_fetch_max_explicit(cell, value, memory_order_relaxed, memory_scope_work_group)
  #define SET(cell, value) atomic_store_explicit(cell, value, memory_order_relaxed, memory_scope_work_group)
  #else
  typedef volatile uint Cell;
  #define START(cell, value) *(cell) = value
  #define ADD atomic_add
  #define MAX atomic_max
  #define SET atomic_xchg
  #endif
  typedef struct { Cell first; uint plain; Cell flag; struct { uint before; Cell cells[2]; } inner; } Slot;
  #define USE(slots, next) { \
      uint ticket = ADD(next, 1); \
      if (id == 0) slots[1].plain = 50; \
      SET(&slots[ticket].flag, 10 + ticket); \
      slots[ticket].inner.before = 20 + ticket; \
      ADD(&slots[ticket].inner.cells[ticket & 1], 30); \
      MAX(&slots[2].inner.cells[1], 100 + ticket); \
      ADD(&slots->first, 2); \
    }
  #define CELLS(DO) DO(0, first) DO(2, flag) DO(4, inner.cells[0]) DO(5, inner.cells[1])
  #define CLEAR(AT, member) START(&near[at].member, 1);
  #define SHOW(AT, member) out[6 * at + AT] = ADD(&near[at].member, 0);
  kernel void update(global Slot *far, global Cell *far_next, global uint *out) {
    local Slot near[8];
    local Cell near_next;
    int id = get_local_id(0);
    if (id == 0) {
      START(&near_next, 0);
      for (int at = 0; at < 8; at++) { CELLS(CLEAR) near[at].plain = near[at].inner.before = 1; }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    USE(far, far_next) USE(near, &near_next)
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id == 0)
      for (int at = 0; at < 8; at++) {
        CELLS(SHOW)
        out[6 * at + 1] = near[at].plain, out[6 * at + 3] = near[at].inner.before;
      }
  }
functions:
  updated(slot): >-
    [if(slot == 0, 1 + 2 * GROUP, 1), if(slot == 1, 50, 1), if(slot < GROUP, 10 + slot, 1),
    if(slot < GROUP, 20 + slot, 1), if(slot < GROUP && slot % 2 == 0, 31, 1),
    if(slot == 2, 99 + GROUP, if(slot < GROUP && slot % 2 == 1, 31, 1))]
let:
  GROUP: min(7, device.max_work_group_size)
buffers:
  far: uint[8][6] = 1
  next: uint[1] = 0
  near: uint[8][6]
run: update(far, next, near)
global: GROUP
local: GROUP
expect:
  far: updated(i)[j]
  near: updated(i)[j]
  next: GROUP
