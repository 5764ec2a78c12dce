description: >
  Before, between and after barriers of every control shape, each work-item of a group of three dimensions with an
  offset runs once and sees its own ids.
rule: [c:synchronization-functions, c:work-item-functions]
requires: opencl >= 1.1
source: |
  #define SLOT (((get_global_id(2) - 7) * get_global_size(1) + get_global_id(1) - 5) * get_global_size(0) + \
                get_global_id(0) - 3)
  // Each visit adds the local ids at the place that the global ids name.
  #define VISIT out[SLOT] += (int4)(get_local_id(0), get_local_id(1), get_local_id(2), 1)
  #define WAIT barrier(CLK_GLOBAL_MEM_FENCE)
  #define KERNEL(name) kernel void name(global int4 *out, int one)
  KERNEL(in_branch) { VISIT; if (one) { VISIT; WAIT; VISIT; } VISIT; }
  KERNEL(in_either_branch) { VISIT; WAIT; if (one > 1) { WAIT; VISIT; } else { VISIT; VISIT; WAIT; } VISIT; }
  KERNEL(two_back_edges) {
    int trip = 0;
    while (trip < 3 * one) {
      WAIT;
      VISIT;
      if (trip++ == one) continue;
      WAIT;
      if (trip == 1) VISIT;
    }
  }
  __attribute__((noinline)) void wait_and_visit(global int4 *out) { WAIT; VISIT; }
  __attribute__((noinline)) void twice(global int4 *out) { wait_and_visit(out); wait_and_visit(out); }
  KERNEL(in_functions) { twice(out); for (int trip = 0; trip < one; trip++) twice(out); }
  KERNEL(any_flags) {
    VISIT;
  #if __OPENCL_VERSION__ >= 200
    barrier(0);
  #endif
    VISIT;
    barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
    VISIT;
    WAIT;
    WAIT;
    VISIT;
    WAIT;
  }
  // An id meets a constant where paths join, and a switch has no default that can be reached.
  KERNEL(after_joins) {
    size_t chosen = 9;
    if (out[SLOT].w == 0) { VISIT; chosen = get_local_id(0); }
    WAIT;
    switch ((chosen + get_local_id(1)) & 3) {
      case 0: VISIT; break;
      case 1: out[SLOT] *= 2; break;
      case 2: out[SLOT] <<= one; break;
      case 3: out[SLOT] += out[SLOT] * one; break;
    }
    WAIT;
    if (chosen == get_local_id(0)) { VISIT; VISIT; }
  }
  // The atomic's operands are the same in all work-items, and its result is not.
  KERNEL(after_tickets) {
    local int next, taken;
    if (get_local_id(0) + get_local_id(1) + get_local_id(2) == 0) next = taken = 0;
    VISIT;
    barrier(CLK_LOCAL_MEM_FENCE);
    while (atomic_inc(&next) < 29) atomic_inc(&taken);
    VISIT;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (taken == 29) { VISIT; VISIT; }
  }
matrix:
  KERNEL: [in_branch, in_either_branch, two_back_edges, in_functions, any_flags, after_joins, after_tickets]
let:
  GROUP: if(device.max_work_group_size >= 64, [3, 2, 2], [min(2, device.max_work_group_size), 1, 1])
buffers:
  out: int4[4][4][6] = 0
run: ${KERNEL}(out, int(1))
global: [6, 4, 4]
local: GROUP
offset: [3, 5, 7]
expect:
  out: 4 * int4(k % GROUP[0], j % GROUP[1], i % GROUP[2], 1)
