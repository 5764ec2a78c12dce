description: A launch runs each work-item of its range exactly once, with the offset and the work-groups asked for.
rule: clEnqueueNDRangeKernel
requires: opencl >= 1.1
source: |
  #define EACH_AXIS(f) (int4)(f(0), f(1), f(2), get_work_dim())
  size_t place(void) {
    size_t at = 0;
    for (int axis = get_work_dim() - 1; axis >= 0; axis--)
      at = at * get_global_size(axis) + get_global_id(axis) - get_global_offset(axis);
    return at;
  }
  kernel void visit(global int *visits) { atomic_inc(&visits[place()]); }
  kernel void ids(global int4 *out) { out[place()] = EACH_AXIS(get_global_id); }
  kernel void groups(global int4 *sizes, global int4 *numbers) {
    sizes[place()] = EACH_AXIS(get_local_size);
    numbers[place()] = EACH_AXIS(get_group_id);
  }
  kernel __attribute__((reqd_work_group_size(2, 3, 1))) void shaped(global int4 *sizes) {
    sizes[place()] = EACH_AXIS(get_local_size);
  }
cases:
  - name: any size, with groups of the driver's choice
    matrix:
      X, Y, Z: [[1, 1, 1], [1021, 1, 1], [13, 7, 1], [3, 5, 7]]
    buffers:
      visits: int[X * Y * Z] = 0
    run: visit(visits)
    global: [X, Y, Z]
    expect:
      visits: 1

  - name: one dimension of a prime size
    buffers:
      visits: int[1022] = 0
    run: visit(visits)
    global: 1021
    expect:
      visits: if(i < 1021, 1, 0)

  - name: an offset in one dimension
    rule: [clEnqueueNDRangeKernel, _mapping_work_items_onto_an_nd_range]
    buffers:
      out: int4[6]
    run: ids(out)
    global: 6
    offset: 1000
    expect:
      out: int4(1000 + i, 0, 0, 1)

  - name: an offset in three dimensions
    rule: [clEnqueueNDRangeKernel, _mapping_work_items_onto_an_nd_range]
    buffers:
      out: int4[2][3][4]
    run: ids(out)
    global: [4, 3, 2]
    offset: [10, 200, 3000]
    expect:
      out: int4(10 + k, 200 + j, 3000 + i, 3)

  - name: groups in three dimensions, which an offset does not renumber
    rule: [clEnqueueNDRangeKernel, _mapping_work_items_onto_an_nd_range]
    requires: device.max_work_group_size >= 24
    buffers:
      sizes: int4[4][6][8]
      numbers: int4[4][6][8]
    run: groups(sizes, numbers)
    global: [8, 6, 4]
    local: [4, 3, 2]
    offset: [5, 7, 9]
    expect:
      sizes: int4(4, 3, 2, 3)
      numbers: int4(k / 4, j / 3, i / 2, 3)

  - name: the required group size
    buffers:
      sizes: int4[6][4]
    run: shaped(sizes)
    global: [4, 6]
    local: [2, 3]
    expect:
      sizes: int4(2, 3, 1, 2)

  - name: the required group size is chosen, or asked for
    buffers:
      sizes: int4[6][4] = int4(2, 3, 1, 2)
    run: shaped(sizes)
    global: [4, 6]
    # Earlier editions of the specification refuse a launch that leaves the required size out.
    error: [CL_SUCCESS, CL_INVALID_WORK_GROUP_SIZE]
    expect:
      sizes: int4(2, 3, 1, 2)

  - name: the largest group
    rule: CL_KERNEL_WORK_GROUP_SIZE
    buffers:
      visits: int[2 * device.max_work_group_size] = 0
    steps:
      - call: visit = clCreateKernel(program, "visit")
        let:
          largest: min(visit.work_group_size, device.max_work_item_sizes[0])
      - run: visit(visits)
        global: 2 * largest
        local: largest
        expect:
          visits: if(i < 2 * largest, 1, 0)

  - name: a last group that is smaller
    rule: [clEnqueueNDRangeKernel, _mapping_work_items_onto_an_nd_range]
    requires: opencl >= 2.0 && (opencl < 3.0 || device.non_uniform_work_group_support)
    options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
    buffers:
      sizes: int4[5][10]
      numbers: int4[5][10]
    run: groups(sizes, numbers)
    global: [10, 5]
    local: [4, 3]
    expect:
      sizes: int4(if(j < 8, 4, 2), if(i < 3, 3, 2), 1, 2)
      numbers: int4(j / 4, i / 3, 0, 2)

  - name: an empty range does nothing
    requires: opencl >= 2.1
    matrix:
      DIMENSIONS, SIZES: [[1, '[0]'], [2, '[4, 0]'], [1, 'NULL']]
    buffers:
      visits: int[4] = 0
    steps:
      - call: visit = clCreateKernel(program, "visit")
      - call: clSetKernelArg(visit, 0, arg_value = visits)
      - call: clEnqueueNDRangeKernel(queue, visit, DIMENSIONS, NULL, SIZES, event = &done)
      - call: clWaitForEvents(event_list = [done])
        expect:
          visits: 0

  - name: a task is one work-item
    rule: clEnqueueTask
    buffers:
      visits: int[2] = 0
    steps:
      - call: visit = clCreateKernel(program, "visit")
      - call: clSetKernelArg(visit, 0, arg_value = visits)
      - call: clEnqueueTask(queue, visit)
        expect:
          visits: [1, 0]
