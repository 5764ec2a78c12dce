description: The suggested size of a group is one that the kernel can run with, in any number of dimensions.
rule: [clGetKernelSuggestedLocalWorkSizeKHR, cl_khr_suggested_local_work_size]
requires: has("cl_khr_suggested_local_work_size")
source: |
  kernel void observe(global uint *out, local uint *room) {
    if (get_local_id(0) + get_local_id(1) + get_local_id(2) == 0) room[0] = get_work_dim();
    for (int axis = 0; axis < 3; axis++) if (get_global_id(axis) != get_global_offset(axis)) return;
    for (int axis = 0; axis < 3; axis++) out[axis] = get_local_size(axis);
  }
buffers:
  out: uint[3]
steps:
  - call: observe = clCreateKernel(program, "observe")
  - call: clSetKernelArg(observe, 0, arg_value = out)
  - for: room in [4, device.local_mem_size / 2]
    steps:
      - call: clSetKernelArg(observe, 1, room, NULL)
      - for: items in [[1], [8191], [1 << 16], [1, 1024], [6, 10, 15], [1, 1, 509]]
        steps:
          - call: suggested = clGetKernelSuggestedLocalWorkSizeKHR(queue, observe, len(items), NULL, items)
          - write: {out: 0}
            call: clEnqueueNDRangeKernel(kernel = observe, global_work_size = items)
            expect: {out: "if(i < len(items), suggested[i], 1)"}
          - write: {out: 0}
            call: >-
              clEnqueueNDRangeKernel(kernel = observe, global_work_size = items,
              local_work_size = [suggested[n] for n in 0..len(items)])
            expect: {out: "if(i < len(items), suggested[i], 1)"}
