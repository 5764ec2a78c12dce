description: Groups that the driver or an attribute sizes still tile the launch, and the ids agree with each other.
rule: [c:work-item-functions, clEnqueueNDRangeKernel]
requires: opencl >= 1.1
let:
  # A compiler may refuse a required size that its device cannot run.
  fits: device.max_work_group_size >= 24 && all(device.max_work_item_sizes[n] >= 4 - n for n in 0..3)
source: |
  void record(global uint3 *rebuilt, global uint3 *tiled, global uint3 *group) {
    size_t slot = (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0);
    uint id[3], total[3], size[3];
    for (uint d = 0; d < 3; d++) {
      size[d] = get_local_size(d);
      id[d] = get_group_id(d) * size[d] + get_local_id(d);
      total[d] = get_num_groups(d) * size[d];
    }
    rebuilt[slot] = vload3(0, id);
    tiled[slot] = vload3(0, total);
    if (slot == 0) *group = vload3(0, size);
  }
  #define PARAMETERS global uint3 *rebuilt, global uint3 *tiled, global uint3 *group
  kernel void any_size(PARAMETERS) { record(rebuilt, tiled, group); }
  #if ${if(fits, 1, 0)}
  kernel __attribute__((reqd_work_group_size(4, 3, 2))) void required(PARAMETERS) { record(rebuilt, tiled, group); }
  #endif
  kernel __attribute__((work_group_size_hint(8, 1, 1), vec_type_hint(float4))) void hinted(PARAMETERS) {
    record(rebuilt, tiled, group);
  }
buffers:
  rebuilt: uint3[Z][Y][X]
  tiled: uint3[Z][Y][X]
  group: uint3[1]
global: [X, Y, Z]
expect:
  rebuilt: uint3(k, j, i)
  tiled: uint3(X, Y, Z)
cases:
  - name: by-the-driver
    matrix:
      X, Y, Z: [[1009, 1, 1], [8192, 1, 1], [30, 17, 1], [6, 10, 14]]
    run: any_size(rebuilt, tiled, group)
    check: result(group)[0].x * result(group)[0].y * result(group)[0].z <= device.max_work_group_size
  - name: required
    rule: c:optional-attribute-qualifiers
    requires: fits
    let: {X: 8, Y: 9, Z: 4}
    run: required(rebuilt, tiled, group)
    local: [4, 3, 2]
    expect: {group: "uint3(4, 3, 2)"}
  - name: a-hint-does-not-bind
    rule: c:optional-attribute-qualifiers
    let: {X: 6, Y: 4, Z: 1}
    run: hinted(rebuilt, tiled, group)
    local: [3, 2, 1]
    expect: {group: "uint3(3, 2, 1)"}
