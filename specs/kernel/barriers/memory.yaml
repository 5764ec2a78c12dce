description: >-
  After a barrier, a work-item sees what its group wrote to the memory that the flags name, and no other group's.
rule: c:synchronization-functions
requires: device.max_work_group_size >= 64
source: |
  kernel void through_global(global const int *x, global int *out, global int *room) {
    size_t id = get_global_id(0);
    room[id] = x[id];
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[id] = room[id ^ 63];
  }
  kernel void through_both(global const int *x, global int *out, global int *far) {
    local int near[64];
    size_t id = get_global_id(0);
    far[id] = near[id % 64] = x[id];
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    out[id] = far[id ^ 63] - near[(id + 1) % 64];
  }
  kernel void broadcast(global const int *x, global int *out) {
    local int chosen;
    if (get_local_id(0) == 63) chosen = x[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = chosen;
  }
  kernel void running_sums(global const int *x, global int *out) {
    local int room[64];
    size_t id = get_local_id(0);
    room[id] = x[get_global_id(0)];
    for (size_t gap = 1; gap < 64; gap *= 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
      int before = id >= gap ? room[id - gap] : 0;
      barrier(CLK_LOCAL_MEM_FENCE);
      room[id] += before;
    }
    out[get_global_id(0)] = room[id];
  }
  kernel void bitonic_sort(global const int *x, global int *out) {
    local int room[64];
    uint id = get_local_id(0);
    room[id] = x[get_global_id(0)];
    for (uint run = 2; run <= 64; run *= 2)
      for (uint gap = run / 2; gap; gap /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        int mine = room[id], other = room[id ^ gap];
        barrier(CLK_LOCAL_MEM_FENCE);
        room[id] = !(id & gap) == !(id & run) ? min(mine, other) : max(mine, other);
      }
    out[get_global_id(0)] = room[id];
  }
  kernel void turn_cube(global const int *x, global int *out) {
    local int cube[4][4][4];
    size_t a = get_local_id(0), b = get_local_id(1), c = get_local_id(2), slot = 16 * get_global_id(2) + 4 * b + a;
    cube[c][b][a] = x[slot];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[slot] = cube[a][c][b];
  }
buffers:
  x: int[16][64] = random(-1000000, 1000000)
  out: int[16][64]
global: 1024
local: 64
cases:
  - name: global
    buffers: {room: "int[1024]"}
    run: through_global(x, out, room)
    expect: {out: "x[i][63 - j]"}
  - name: local-and-global
    buffers: {room: "int[1024]"}
    run: through_both(x, out, room)
    expect: {out: "x[i][63 - j] - x[i][(j + 1) % 64]"}
  - name: local-scalar
    run: broadcast(x, out)
    expect: {out: "x[i][63]"}
  - name: running-sums
    run: running_sums(x, out)
    expect: {out: "sum(x[i][n] for n in 0..j + 1)"}
  - name: sort
    run: bitonic_sort(x, out)
    expect:
      out[0]: sorted(x[0])
      out[7]: sorted(x[7])
      out[15]: sorted(x[15])
  - name: three-dimensions
    run: turn_cube(x, out)
    global: [4, 4, 64]
    local: [4, 4, 4]
    expect: {out: "x[i][j % 4 * 16 + j / 16 * 4 + j / 4 % 4]"}
