description: >
  Each work-item keeps its own private values across a barrier, whatever their type, size and alignment. A driver that
  runs a group as loops must save them all.
rule: [c:synchronization-functions, c:private-or-private]
matrix:
  ROUTE: [source, binary]
via: ${ROUTE}
source: |
  typedef struct { char tag; short3 lanes; } Record;
  kernel void keep(global int *out, global const int *x, local int *room, int one) {
    int id = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
    int size = get_local_size(0) * get_local_size(1) * get_local_size(2), slot = size * get_group_id(0) + id;
    int value = x[slot];
    bool is_odd = value & 1;
    char narrow = value;
    int3 triple = value + (int3)(0, 1, 2);
    float16 wide = convert_float16((int16)(value));
    uchar odd[3];
    int aligned[5] __attribute__((aligned(128)));
    short grid[3][3];
    Record record = {value, (short3)(value)};
    int same_at_first = 5;
    for (int at = 0; at < 3 * one; at++) odd[at] = aligned[at] = grid[at][2 - at] = value + at;
    private int *pointer = &aligned[value & 1];
    global const int *far = x + slot;
    volatile uintptr_t address = (uintptr_t)aligned;
    if (value & 2) same_at_first = 6;
    room[id] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    int other = room[size - 1 - id];
    *pointer += other;
    wide.sf += other;
    barrier(CLK_LOCAL_MEM_FENCE);
    vstore8((int8)(is_odd, narrow, triple.z, (int)wide.sf, odd[2 * one], aligned[value & 1], grid[one][one],
                   record.tag + record.lanes.z), 0, out + 12 * slot);
    vstore4((int4)(*far, same_at_first, address % 128, address == (uintptr_t)aligned), 2, out + 12 * slot);
  }
functions:
  kept(value, other): >-
    [value & 1, char(value), value + 2, value + other, uchar(value + 2), value + (value & 1) + other, value + 1,
    char(value) + value, value, if((value & 2) != 0, 6, 5), 0, 1]
let:
  GROUP: if(device.max_work_group_size >= 64, [3, 2, 2], [min(2, device.max_work_group_size), 1, 1])
  SIZE: GROUP[0] * GROUP[1] * GROUP[2]
buffers:
  x: int[2][SIZE] = random(-10000, 10000)
  out: int[2][SIZE][12]
run: keep(out, x, local(int[SIZE]), int(1))
global: ["2 * GROUP[0]", "GROUP[1]", "GROUP[2]"]
local: GROUP
cases:
  - name: values
    expect:
      out: if(k == 10, _, kept(x[i][j], x[i][SIZE - 1 - j])[k])
  - name: alignment
    rule: c:specifying-attributes-of-variables
    expect:
      out: if(k == 10, 0, _)
