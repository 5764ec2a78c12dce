description: >-
  Each work-item of a launch runs once and sees its own ids, and the launch's sizes and offset, in each dimension.
rule: [c:work-item-functions, _mapping_work_items_onto_an_nd_range]
requires:
  - opencl >= 1.1
  - device.max_work_group_size >= GROUP[0] * GROUP[1] * GROUP[2]
source: |
  typedef struct {
    uint dimensions;
    ${V} global_id, local_id, group_id, global_size, local_size, groups, offset;
  } Seen;
  #define XYZ(f) (${V})(f(0), f(1), f(2))
  kernel void look(global Seen *out, global int *visits, ${V} size, ${V} offset) {
    ${V} at = XYZ(get_global_id) - offset;
    if (any(at >= size)) return;
    size_t slot = (at.z * size.y + at.y) * size.x + at.x;
    atomic_inc(&visits[slot]);
    global Seen *seen = &out[slot];
    seen->dimensions = get_work_dim();
    seen->global_id = XYZ(get_global_id);
    seen->local_id = XYZ(get_local_id);
    seen->group_id = XYZ(get_group_id);
    seen->global_size = XYZ(get_global_size);
    seen->local_size = XYZ(get_local_size);
    seen->groups = XYZ(get_num_groups);
    seen->offset = XYZ(get_global_offset);
  }
types:
  Seen: >-
    struct { uint dimensions; V global_id; V local_id; V group_id;
    V global_size; V local_size; V groups; V offset; }
let:
  V: if(has(long), ulong3, uint3)
  OFFSET: [0, 0, 0]
  size: V(SIZE[0], SIZE[1], SIZE[2])
  group: V(GROUP[0], GROUP[1], GROUP[2])
  start: V(OFFSET[0], OFFSET[1], OFFSET[2])
  AT: V[SIZE[2]][SIZE[1]][SIZE[0]] = V(k, j, i)
buffers:
  out: Seen[SIZE[2]][SIZE[1]][SIZE[0]]
  visits: int[SIZE[2]][SIZE[1]][SIZE[0]] = 0
run: look(out, visits, size, start)
global: SIZE[0..D]
local: GROUP[0..D]
offset: OFFSET[0..D]
expect:
  visits: 1
  out: Seen(D, AT[i][j][k] + start, AT[i][j][k] % group, AT[i][j][k] / group, size, group, size / group, start)
cases:
  - {name: single, let: {D: 1, SIZE: [1, 1, 1], GROUP: [1, 1, 1]}}
  - {name: 1d, let: {D: 1, SIZE: [35, 1, 1], GROUP: [7, 1, 1]}}
  - {name: 1d-one-group, let: {D: 1, SIZE: [7, 1, 1], GROUP: [7, 1, 1]}}
  - {name: 1d-groups-of-one, let: {D: 1, SIZE: [97, 1, 1], GROUP: [1, 1, 1]}}
  - {name: 1d-large-groups, let: {D: 1, SIZE: [1024, 1, 1], GROUP: [128, 1, 1]}}
  - {name: 1d-offset, let: {D: 1, SIZE: [35, 1, 1], GROUP: [7, 1, 1], OFFSET: [11, 0, 0]}}
  - name: 1d-offset-past-32-bits
    requires: device.address_bits == 64 && has(long)
    let: {D: 1, SIZE: [35, 1, 1], GROUP: [7, 1, 1], OFFSET: [0xfffffff0, 0, 0]}
  - {name: 2d, let: {D: 2, SIZE: [12, 10, 1], GROUP: [3, 2, 1]}}
  - {name: 2d-of-one-row, let: {D: 2, SIZE: [14, 1, 1], GROUP: [7, 1, 1]}}
  - {name: 2d-of-one-column, let: {D: 2, SIZE: [1, 15, 1], GROUP: [1, 5, 1]}}
  - {name: 2d-offset, let: {D: 2, SIZE: [12, 10, 1], GROUP: [3, 2, 1], OFFSET: [5, 1000, 0]}}
  - {name: 3d, let: {D: 3, SIZE: [10, 12, 8], GROUP: [2, 3, 4]}}
  - {name: 3d-groups-of-one, let: {D: 3, SIZE: [2, 3, 5], GROUP: [1, 1, 1]}}
  - {name: 3d-offset, let: {D: 3, SIZE: [10, 12, 8], GROUP: [2, 3, 4], OFFSET: [7, 70000, 13]}}
  - {name: 3d-offset-in-depth-only, let: {D: 3, SIZE: [4, 3, 12], GROUP: [2, 3, 4], OFFSET: [0, 0, 9]}}
