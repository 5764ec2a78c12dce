description: >-
  A wait covers every copy that shares its event or is in its list, also in loops and in groups of two dimensions.
rule: c:async-copies
source: |
  #define ID (get_local_id(1) * get_local_size(0) + get_local_id(0))
  kernel void shared_event(global const int *x, global int *out) {
    local int room[64];
    event_t done = async_work_group_copy(room, x + 32, 32, 0);
    done = async_work_group_copy(room + 32, x, 32, done);
    wait_group_events(1, &done);
    for (int at = ID; at < 64; at += 16) out[at] = room[at];
  }
  kernel void event_list(global const int *x, global int *out) {
    local int room[64];
    event_t done[2];
    done[0] = async_work_group_copy(room, x + 32, 32, 0);
    done[1] = async_work_group_copy(room + 32, x, 32, 0);
    wait_group_events(2, done);
    for (int at = ID; at < 64; at += 16) out[at] = room[at];
  }
  kernel void double_buffer(global const int *x, global int *out) {
    local int room[2][16];
    event_t done = async_work_group_copy(room[0], x, 16, 0);
    for (int tile = 0; tile < 4; tile++) {
      wait_group_events(1, &done);
      if (tile < 3) done = async_work_group_copy(room[(tile + 1) % 2], x + 16 * (tile + 1), 16, 0);
      out[(16 * tile + 47 - ID) % 64] = room[tile % 2][15 - ID];
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  }
matrix:
  KERNEL: [shared_event, event_list, double_buffer]
  WIDTH: [16, 4]
buffers:
  x: int[64] = random()
  out: int[64]
run: ${KERNEL}(x, out)
global: [WIDTH, 16 / WIDTH]
local: [WIDTH, 16 / WIDTH]
expect:
  out: x[(i + 32) % 64]
