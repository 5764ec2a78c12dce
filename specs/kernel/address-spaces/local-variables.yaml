description: >
  Each kernel of a program has its own local variables, whatever they and the kernels are called, and also when some
  are unused or reached only through a function.
rule: c:local-or-local
matrix:
  OPTIMISE: {optimised: "", unoptimised: -cl-opt-disable}
options: ${OPTIMISE}
source: |
  #define ID (int)get_local_id(0)
  #define MIRROR ((int)get_local_size(0) - 1 - ID)
  #define OUT out[get_global_id(0)]
  typedef struct { char tag; char8 bytes; int3 rows[4]; } Shared;
  __attribute__((noinline)) void put(local Shared *shared, int value) { shared->rows[ID].z = value; }
  kernel void turn(global int *out) {
    local char unused[3];
    local int room[4];
    const int weights[4] = {1, 10, 100, 1000};
    room[ID] = weights[ID] + get_group_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    OUT = room[MIRROR];
  }
  // Its name starts with the other's, and a variable has the same name.
  kernel void turn_again(global int *out, local int *unused, local short *argument) {
    local char flag;
    local Shared room;
    local float grid[2][4];
    if (ID == 0) flag = 3, room.tag = 4, room.bytes = (char8)(0, 0, 0, 0, 0, 0, 0, 5);
    put(&room, 10 * ID);
    grid[1][ID] = 100 * ID, grid[0][ID] = -1;
    argument[ID] = 1000 * get_group_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    OUT = flag + room.tag + room.bytes.s7 + room.rows[MIRROR].z + (int)grid[1][MIRROR] + argument[MIRROR];
  }
  kernel void turn_none(global int *out) { local int room[4]; OUT = ID; }
let:
  GROUP: min(4, device.max_work_group_size)
buffers:
  out: int[3][GROUP]
steps:
  - run: turn(out)
    global: 3 * GROUP
    local: GROUP
    expect: {out: "[1, 10, 100, 1000][GROUP - 1 - j] + i"}
  - run: turn_again(out, local(int[1]), local(short[4]))
    global: 3 * GROUP
    local: GROUP
    expect: {out: 12 + 110 * (GROUP - 1 - j) + 1000 * i}
  - run: turn_none(out)
    global: 3 * GROUP
    local: GROUP
    expect: {out: j}
