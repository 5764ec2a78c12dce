description: >-
  No work-item passes a barrier before its whole group has reached it, in loops, branches and functions alike.
rule: c:synchronization-functions
matrix:
  GROUP: [5, 64]
requires: device.max_work_group_size >= GROUP
source: |
  // Each work-item gets the value of its right-hand neighbour in the group.
  int pass_left(local int *room, int value) {
    size_t id = get_local_id(0);
    room[id] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    value = room[(id + 1) % get_local_size(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    return value;
  }
  int pass_twice(local int *room, int value) { return pass_left(room, pass_left(room, value)); }

  #define KERNEL(name) kernel void name(global int *x, local int *room, int three)
  #define MINE x[get_global_id(0)]
  #define PASS MINE = pass_left(room, MINE)

  KERNEL(straight) { PASS; }
  KERNEL(nested_calls) { MINE = pass_twice(room, pass_left(room, MINE)); }
  KERNEL(for_loop) { for (int trip = 0; trip < three; trip++) PASS; }
  KERNEL(loop_without_trips) { for (int trip = 3; trip < three; trip++) PASS; PASS; }
  KERNEL(do_loop) { do PASS; while (--three); }
  KERNEL(nested_loops) {
    for (int outer = 0; outer <= three; outer++)
      for (int inner = 0; inner < outer; inner++) PASS;
  }
  KERNEL(loop_with_exits) {
    for (int trip = 0;; trip++) {
      if (trip == 1) continue;
      PASS;
      if (trip == three) break;
      PASS;
    }
  }
  KERNEL(trips_by_group) { for (size_t trip = 0; trip < get_group_id(0); trip++) PASS; }
  KERNEL(branch_by_group) { if (get_group_id(0) % 2) { PASS; } else { PASS; PASS; } }
  KERNEL(branch_in_loop) { for (int trip = 0; trip <= three; trip++) if (trip % 2 == get_group_id(0) % 2) PASS; }
  KERNEL(return_by_group) { PASS; if (get_group_id(0) == 1) return; PASS; }
  KERNEL(switch_by_group) {
    switch (get_group_id(0)) {
      case 0: PASS;
      case 1: PASS; break;
      case 2: break;
      default: PASS; PASS; PASS;
    }
  }
  KERNEL(goto_loop) { again: PASS; if (--three) goto again; }
  KERNEL(after_divergence) {
    int value = MINE, id = get_local_id(0);
    for (int trip = 0; trip < id; trip++) value += three;
    MINE = pass_left(room, value) - 3 * ((id + 1) % (int)get_local_size(0));
  }
  KERNEL(private_array_survives) {
    int kept[4];
    for (int at = 0; at <= three; at++) kept[at] = at ? pass_left(room, kept[at - 1]) : MINE;
    MINE = kept[get_group_id(0)];
  }
  KERNEL(calls_a_kernel) { for_loop(x, room, three); straight(x, room, three); }
let:
  ROOM: local(int[GROUP])
buffers:
  x: int[4][GROUP] = random(-1000000, 1000000)
global: 4 * GROUP
local: GROUP
expect:
  # PASSES says how often each of the four groups passes its values on.
  x: x[i][(j + PASSES[i]) % GROUP]
cases:
  - {name: straight, run: 'straight(x, ROOM, int(3))', let: {PASSES: [1, 1, 1, 1]}}
  - {name: nested-calls, run: 'nested_calls(x, ROOM, int(3))', let: {PASSES: [3, 3, 3, 3]}}
  - {name: for-loop, run: 'for_loop(x, ROOM, int(3))', let: {PASSES: [3, 3, 3, 3]}}
  - {name: loop-without-trips, run: 'loop_without_trips(x, ROOM, int(3))', let: {PASSES: [1, 1, 1, 1]}}
  - {name: do-loop, run: 'do_loop(x, ROOM, int(3))', let: {PASSES: [3, 3, 3, 3]}}
  - {name: nested-loops, run: 'nested_loops(x, ROOM, int(3))', let: {PASSES: [6, 6, 6, 6]}}
  - {name: loop-with-exits, run: 'loop_with_exits(x, ROOM, int(3))', let: {PASSES: [5, 5, 5, 5]}}
  - {name: trips-by-group, run: 'trips_by_group(x, ROOM, int(3))', let: {PASSES: [0, 1, 2, 3]}}
  - {name: branch-by-group, run: 'branch_by_group(x, ROOM, int(3))', let: {PASSES: [2, 1, 2, 1]}}
  - {name: branch-in-loop, run: 'branch_in_loop(x, ROOM, int(3))', let: {PASSES: [2, 2, 2, 2]}}
  - {name: return-by-group, run: 'return_by_group(x, ROOM, int(3))', let: {PASSES: [2, 1, 2, 2]}}
  - {name: switch-by-group, run: 'switch_by_group(x, ROOM, int(3))', let: {PASSES: [2, 1, 0, 3]}}
  - {name: goto-loop, run: 'goto_loop(x, ROOM, int(3))', let: {PASSES: [3, 3, 3, 3]}}
  - {name: after-divergence, run: 'after_divergence(x, ROOM, int(3))', let: {PASSES: [1, 1, 1, 1]}}
  - {name: private-array-survives, run: 'private_array_survives(x, ROOM, int(3))', let: {PASSES: [0, 1, 2, 3]}}
  - {name: calls-a-kernel, run: 'calls_a_kernel(x, ROOM, int(3))', let: {PASSES: [4, 4, 4, 4]}}
