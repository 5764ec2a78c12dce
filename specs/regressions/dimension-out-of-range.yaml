description: In a dimension beyond the launch, every size and count is 1, and every id and offset is 0.
rule: c:work-item-functions
matrix:
  F, ANSWER:
    - [get_global_size, 1]
    - [get_local_size, 1]
    - [get_num_groups, 1]
    - [get_global_id, 0]
    - [get_local_id, 0]
    - [get_group_id, 0]
    - [get_global_offset, 0]
requires: opencl >= 1.1
source: |
  #define ASK(f) \
    kernel void variable_##f(global uint *out, global const uint *dimensions, int count) { \
      for (int at = 0; at < count; at++) out[(get_global_id(0) - 5) * count + at] = f(dimensions[at]); \
    } \
    kernel void literal_##f(global uint2 *out) { out[get_global_id(0) - 5] = (uint2)(f(3), f(100)); }
  ASK(get_global_size) ASK(get_local_size) ASK(get_num_groups)
  ASK(get_global_id) ASK(get_local_id) ASK(get_group_id) ASK(get_global_offset)
buffers:
  out: uint[6][2]
global: 6
local: if(device.max_work_group_size >= 2, 2, 1)
offset: 5
expect:
  out: ANSWER
cases:
  - name: unused
    buffers: {dimensions: "uint[2] = 1, 2"}
    run: variable_${F}(out, dimensions, int(2))
  - name: past-the-third
    buffers: {dimensions: "uint[2] = 3, UINT_MAX"}
    run: variable_${F}(out, dimensions, int(2))
  - name: past-the-third-as-a-literal
    run: literal_${F}(out)
  - name: enqueued-size
    matrix:
      F, ANSWER: [[get_enqueued_local_size, 1]]
    requires: has("CL2.0") || has("CL3.0")
    options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
    source: |
      kernel void ask(global uint2 *out, uint2 dimensions) {
        out[get_global_id(0) - 5] = (uint2)(${F}(dimensions.x), ${F}(dimensions.y));
      }
    run: ask(out, uint2(2, 3))
