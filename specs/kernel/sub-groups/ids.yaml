description: >-
  Sub-groups divide a work-group. All but the last have the largest size, and each work-item has one place in one.
rule: [c:table-subgroup-work-item-functions, _mapping_work_items_onto_an_nd_range]
matrix:
  WIDTH, HEIGHT: [[1, 1], [37, 1], [64, 1], [6, 5]]
requires:
  - has("cl_khr_subgroups") || has("__opencl_c_subgroups")
  - has("CL2.0") || has("CL3.0")
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  #ifdef cl_khr_subgroups
  #pragma OPENCL EXTENSION cl_khr_subgroups : enable
  #endif
  kernel void look(global uint *place, global uint *size, global uint3 *shape) {
    size_t id = get_global_linear_id();
    place[id] = get_sub_group_id() * get_max_sub_group_size() + get_sub_group_local_id();
    size[id] = get_sub_group_size();
    shape[id] = (uint3)(get_max_sub_group_size(), get_num_sub_groups(), get_enqueued_num_sub_groups());
  }
let:
  COUNT: WIDTH * HEIGHT
buffers:
  place: uint[COUNT]
  size: uint[COUNT]
  shape: uint3[COUNT]
steps:
  - run: look(place, size, shape)
    global: [WIDTH, HEIGHT]
    local: [WIDTH, HEIGHT]
    let:
      largest: result(shape)[0].x
    expect:
      place: i unordered
  - expect:
      size: min(largest, COUNT - result(place)[i] / largest * largest)
      shape: if(lane == 0, largest, (COUNT + largest - 1) / largest)
