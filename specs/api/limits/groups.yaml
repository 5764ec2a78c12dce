description: The largest group that a kernel and the device allow runs whole, along each dimension and across all three.
import: scarcity.yaml
rule: [CL_KERNEL_WORK_GROUP_SIZE, CL_DEVICE_MAX_WORK_ITEM_SIZES]
requires: device.max_work_item_dimensions >= 3
matrix:
  # The dimension that takes what the others leave, and the most that those get.
  LONGEST, OTHERS: {x: [0, 1], y: [1, 1], z: [2, 1], all: [0, 4]}
source: |
  kernel void mirror(global int4 *ids, global int4 *out) {
    int size = get_local_size(0) * get_local_size(1) * get_local_size(2), first = get_group_id(0) * size;
    int nth = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
    ids[first + nth] = (int4)(get_local_id(0), get_local_id(1), get_local_id(2), get_group_id(0));
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[first + nth] = ids[first + size - 1 - nth];
  }
buffers:
  ids: int4[2 * device.max_work_group_size] = -1
  out: int4[2 * device.max_work_group_size] = -1
functions:
  side(axis, most): min(if(most >= OTHERS * OTHERS, OTHERS, 1), device.max_work_item_sizes[axis])
  place(nth, sides, group): int4(nth % sides[0], nth / sides[0] % sides[1], nth / sides[0] / sides[1], group)
steps:
  - call: mirror = clCreateKernel(program, "mirror")
  - call: most = clGetKernelWorkGroupInfo(mirror, device, CL_KERNEL_WORK_GROUP_SIZE)
    let:
      rest: most / side((LONGEST + 1) % 3, most) / side((LONGEST + 2) % 3, most)
  - let:
      sides: "[if(n == LONGEST, min(rest, device.max_work_item_sizes[n]), side(n, most)) for n in 0..3]"
  - call: clSetKernelArg(mirror, 0, arg_value = ids)
  - call: clSetKernelArg(mirror, 1, arg_value = out)
    let: {size: "sides[0] * sides[1] * sides[2]"}
  - do: launch(mirror, [2 * sides[0], sides[1], sides[2]], sides)
    expect:
      out: if(i < 2 * size, place(size - 1 - i % size, sides, i / size), -1)
