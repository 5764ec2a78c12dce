description: clEnqueueNDRangeKernel refuses a range that the device or the kernel cannot take, and then runs nothing.
rule: clEnqueueNDRangeKernel
source: |
  kernel void mark(global int *out) { *out = 1; }
  kernel __attribute__((reqd_work_group_size(2, 3, 1))) void shaped(global int *out) { *out = 1; }
buffers:
  out: int[1] = 0
setup:
  - call: mark = clCreateKernel(program, "mark")
  - call: shaped = clCreateKernel(program, "shaped")
  - call: clSetKernelArg(mark, 0, arg_value = out)
  - call: clSetKernelArg(shaped, 0, arg_value = out)
expect:
  out: 0
cases:
  - name: no dimensions
    call: clEnqueueNDRangeKernel(queue, mark, 0, NULL, [1])
    error: CL_INVALID_WORK_DIMENSION

  - name: too many dimensions
    requires: device.max_work_item_dimensions == 3
    call: clEnqueueNDRangeKernel(queue, mark, 4, NULL, [1, 1, 1, 1])
    error: CL_INVALID_WORK_DIMENSION

  - name: an empty range before 2.1
    requires: opencl < 2.1
    matrix:
      SIZES: ['[0]', 'NULL']
    call: clEnqueueNDRangeKernel(queue, mark, 1, NULL, SIZES)
    error: CL_INVALID_GLOBAL_WORK_SIZE

  - name: an offset that overflows
    call: clEnqueueNDRangeKernel(queue, mark, 1, [size_t.max - 1], [4])
    error: CL_INVALID_GLOBAL_OFFSET

  - name: groups that do not divide the range
    # A size that a dimension cannot take has another error.
    requires: &has_room min(device.max_work_item_sizes) >= 4
    matrix:
      GLOBAL, LOCAL: [['[5]', '[2]'], ['[2]', '[4]'], ['[2, 2, 3]', '[1, 1, 2]']]
    call: clEnqueueNDRangeKernel(queue, mark, global_work_size = GLOBAL, local_work_size = LOCAL)
    error: CL_INVALID_WORK_GROUP_SIZE

  - name: groups that must be uniform by option
    requires: [opencl >= 2.0, *has_room]
    options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")} -cl-uniform-work-group-size
    call: clEnqueueNDRangeKernel(queue, mark, 1, NULL, [5], [2])
    error: CL_INVALID_WORK_GROUP_SIZE

  - name: an empty group
    requires: opencl >= 3.1
    call: &empty_group clEnqueueNDRangeKernel(queue, mark, 1, NULL, [4], [0])
    error: CL_INVALID_WORK_GROUP_SIZE

  - name: an empty group before 3.1
    description: No error is named yet. The driver may refuse or choose the groups itself, and had better survive.
    tags: [advisory]
    requires: opencl < 3.1
    call: *empty_group
    error: any
    expect: {out: "one_of(0, 1)"}

  - name: a group of too many work-items
    let:
      wide: device.max_work_item_sizes[0]
      tall: device.max_work_group_size / wide + 1
    requires: tall <= device.max_work_item_sizes[1]
    call: clEnqueueNDRangeKernel(queue, mark, 2, NULL, [wide, tall], [wide, tall])
    error: CL_INVALID_WORK_GROUP_SIZE

  - name: a group that is too deep
    let:
      deep: device.max_work_item_sizes[2] + 1
    call: clEnqueueNDRangeKernel(queue, mark, 3, NULL, [1, 1, deep], [1, 1, deep])
    error:
      - CL_INVALID_WORK_ITEM_SIZE
      - 'if(deep > mark.work_group_size, CL_INVALID_WORK_GROUP_SIZE, CL_INVALID_WORK_ITEM_SIZE)'

  - name: another group size than the required one
    requires: *has_room
    matrix:
      LOCAL: ['[3, 2]', '[2, 1]']
    call: clEnqueueNDRangeKernel(queue, shaped, 2, NULL, [6, 6], LOCAL)
    error: CL_INVALID_WORK_GROUP_SIZE

  - name: a task of a kernel that requires a larger group
    rule: clEnqueueTask
    call: clEnqueueTask(queue, shaped)
    error: CL_INVALID_WORK_GROUP_SIZE
