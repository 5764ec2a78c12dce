description: >-
  Linear ids count with x fastest and leave out the offset. The last group of a non-uniform launch is smaller.
rule: [c:work-item-functions, _mapping_work_items_onto_an_nd_range]
requires: has("CL2.0") || has("CL3.0")
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  #define XYZ(f) (uint3)(f(0), f(1), f(2))
  kernel void look(global uint2 *linear, global uint3 *actual, global uint3 *enqueued, global uint3 *groups,
                   global uint3 *group_id) {
    uint3 at = XYZ(get_global_id) - XYZ(get_global_offset), size = XYZ(get_global_size);
    uint slot = (at.z * size.y + at.y) * size.x + at.x;
    linear[slot] = (uint2)(get_global_linear_id(), get_local_linear_id());
    actual[slot] = XYZ(get_local_size);
    enqueued[slot] = XYZ(get_enqueued_local_size);
    groups[slot] = XYZ(get_num_groups);
    group_id[slot] = XYZ(get_group_id);
  }
let:
  OFFSET: [3, 5, 7]
  X: SIZE[0]
  Y: SIZE[1]
  Z: SIZE[2]
  group: uint3(GROUP[0], GROUP[1], GROUP[2])
  ID: uint3[Z][Y][X] = uint3(k, j, i) % group
  ACTUAL: uint3[Z][Y][X] = min(group, uint3(X, Y, Z) - uint3(k, j, i) / group * group)
buffers:
  linear: uint2[Z][Y][X]
  actual: uint3[Z][Y][X]
  enqueued: uint3[Z][Y][X]
  groups: uint3[Z][Y][X]
  group_id: uint3[Z][Y][X]
run: look(linear, actual, enqueued, groups, group_id)
global: SIZE[0..D]
local: GROUP[0..D]
offset: OFFSET[0..D]
expect:
  linear: >-
    uint2((i * Y + j) * X + k,
    (ID[i][j][k].z * ACTUAL[i][j][k].y + ID[i][j][k].y) * ACTUAL[i][j][k].x + ID[i][j][k].x)
  actual: ACTUAL
  enqueued: group
  groups: (uint3(X, Y, Z) + group - 1) / group
  group_id: uint3(k, j, i) / group
cases:
  - {name: 1d, let: {D: 1, SIZE: [15, 1, 1], GROUP: [5, 1, 1]}}
  - {name: 2d, let: {D: 2, SIZE: [6, 10, 1], GROUP: [3, 2, 1]}}
  - {name: 3d, let: {D: 3, SIZE: [10, 6, 8], GROUP: [2, 3, 4]}}
  - name: non-uniform-1d
    requires: &non-uniform opencl < 3.0 || device.non_uniform_work_group_support
    let: {D: 1, SIZE: [23, 1, 1], GROUP: [5, 1, 1]}
  - name: non-uniform-2d
    requires: *non-uniform
    let: {D: 2, SIZE: [7, 11, 1], GROUP: [3, 4, 1]}
  - name: non-uniform-3d
    requires: *non-uniform
    let: {D: 3, SIZE: [5, 8, 7], GROUP: [2, 3, 4]}
  - name: group-larger-than-the-launch
    requires: *non-uniform
    let: {D: 1, SIZE: [3, 1, 1], GROUP: [8, 1, 1]}
