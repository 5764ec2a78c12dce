library: true
description: >-
  Runs `body` in one work-group that is large enough for several sub-groups and a short last one, or for one of more
  than 32 work-items. Data is indexed by `slot`, which counts through the sub-groups in order.
requires: has(T)
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  #ifdef cl_khr_fp16
  #pragma OPENCL EXTENSION cl_khr_fp16 : enable
  #endif
  #define IN(row) x[(row) * ${COUNT} + slot]
  #define OUT(row) out[(row) * ${COUNT} + slot]
  kernel void apply(global const ${T} *x, global const uint *choices, global ${T} *out, global uint *largest) {
    uint me = get_sub_group_local_id(), size = get_sub_group_size(), width = get_max_sub_group_size();
    uint slot = get_sub_group_id() * width + me, choice = choices[slot];
    if (slot == 0) *largest = width;
    ${body}
  }
let:
  COUNT: min(72, min(device.max_work_group_size, device.max_work_item_sizes[0]))
functions:
  first_of(slot, width): slot / width * width
  size_of(slot, width): min(width, COUNT - first_of(slot, width))
  # The choices send about two work-items in three into one branch, and the rest into another.
  branch_of(slot): choices[slot] % 3 == 0
  together(slot, other, width): slot / width == other / width && branch_of(slot) == branch_of(other)
buffers:
  choices: uint[COUNT] = random(0, 1 << 20)
  largest: uint[1]
setup:
  - run: apply(x, choices, out, largest)
    global: COUNT
    local: COUNT
    let:
      WIDTH: result(largest)[0]
    check: WIDTH >= 1
