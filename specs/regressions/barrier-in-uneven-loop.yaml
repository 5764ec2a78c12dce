description: >-
  A barrier in a loop is valid if all work-items reach it on the same trip, even when their trip counts differ.
rule: c:synchronization-functions
# Before 3.0, all work-items had to reach a loop's barrier on each of its trips.
requires: opencl >= 3.0 || "${KERNEL}" == "around_an_uneven_loop" || "${KERNEL}" == "never_reached"
timeout: 20s
source: |
  #define KERNEL(name) kernel void name(global int *out, local int *slots)
  #define START int id = get_local_id(0), total = 0
  #define SHARE(room) { room[id] = 10 * (id + 1); barrier(CLK_LOCAL_MEM_FENCE); }
  void share(local int *slots, int id) SHARE(slots)

  KERNEL(first_trip) {
    START;
    for (int trip = 0; trip <= id; trip++) {
      if (trip == 0) SHARE(slots)
      total += slots[3 - trip];
    }
    out[id] = total;
  }
  KERNEL(later_trip) {
    START;
    for (int trip = -2; trip <= id; trip++) {
      if (trip == -1) SHARE(slots)
      if (trip >= 0) total += slots[3 - trip];
    }
    out[id] = total;
  }
  KERNEL(call_and_break) {
    START;
    for (int trip = 0;; trip++) {
      if (trip == 0) share(slots, id);
      total += slots[3 - trip];
      if (trip == id) break;
    }
    out[id] = total;
  }
  KERNEL(inside_an_even_loop) {
    START;
    for (size_t round = 0; round < get_local_size(0) / 2; round++) {
      barrier(CLK_LOCAL_MEM_FENCE);
      total = 0;
      for (int trip = 0; trip <= id; trip++) {
        if (trip == 0) SHARE(slots)
        total += slots[3 - trip];
      }
    }
    out[id] = total;
  }
  KERNEL(around_an_uneven_loop) {
    START;
    for (size_t round = 0; round < get_local_size(0) / 2; round++) {
      SHARE(slots)
      total = 0;
      for (int trip = 0; trip <= id; trip++) total += slots[3 - trip];
      barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[id] = total;
  }
  KERNEL(never_reached) {
    START;
    SHARE(slots)
    for (int trip = 0; trip <= id; trip++) {
      if (slots[trip] < 0) barrier(CLK_LOCAL_MEM_FENCE);
      total += slots[3 - trip];
    }
    out[id] = total;
  }
matrix:
  KERNEL: [first_trip, later_trip, call_and_break, inside_an_even_loop, around_an_uneven_loop, never_reached]
# A driver that hangs on first_trip spends the whole time-out on these two as well.
tags: ${if("${KERNEL}" == "call_and_break" || "${KERNEL}" == "inside_an_even_loop", "slow", "quick")}
buffers:
  out: int[4]
run: ${KERNEL}(out, local(int[4]))
global: 4
local: 4
expect:
  out: 40, 70, 90, 100
