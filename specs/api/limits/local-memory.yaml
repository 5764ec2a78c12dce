description: Each group can use all the local memory that the kernel itself leaves, and no two groups share any of it.
import: scarcity.yaml
rule: [CL_DEVICE_LOCAL_MEM_SIZE, CL_KERNEL_LOCAL_MEM_SIZE]
requires: device.local_mem_type != CL_NONE
source: |
  kernel void stage(local uint *room, global uint *out, int count) {
    int group = get_group_id(0);
    for (int n = get_local_id(0); n < count; n += get_local_size(0)) room[n] = 3 * n + group;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int n = get_local_id(0); n < count; n += get_local_size(0)) out[3 * n + group] = room[count - 1 - n];
  }
buffers:
  out: uint[device.local_mem_size / 4][3] = 0
steps:
  - call: stage = clCreateKernel(program, "stage")
  # What the kernel needs beside its argument, with any padding, shows once the argument has a size.
  - call: clSetKernelArg(stage, 0, arg_value = local(uint[32]))
  - call: used = clGetKernelWorkGroupInfo(stage, device, CL_KERNEL_LOCAL_MEM_SIZE)
  - call: most = clGetKernelWorkGroupInfo(stage, device, CL_KERNEL_WORK_GROUP_SIZE)
    let:
      count: (device.local_mem_size - max(used - 128, 0)) / 128 * 32
      group: min(min(most, device.max_work_item_sizes[0]), 16)
  - call: clSetKernelArg(stage, 0, arg_size = 4 * count, arg_value = NULL)
  - call: clSetKernelArg(stage, 1, arg_value = out)
  - call: clSetKernelArg(stage, 2, arg_value = int(count))
  - do: launch(stage, [3 * group], [group])
    expect:
      out: if(i < count, 3 * (count - 1 - i) + j, 0)
