description: Each launch of one kernel has its own dimensions, sizes, offset and groups, with nothing left of the last.
rule: clEnqueueNDRangeKernel
requires: opencl >= 1.1
source: |
  #define XYZ(f) (int4)(f(0), f(1), f(2), 0)
  // For each launch: how many work-items ran, the sum of their ids, and what the last one saw.
  kernel void survey(global int *totals, global int4 *seen, int launch) {
    int4 id = XYZ(get_global_id), size = XYZ(get_global_size), offset = XYZ(get_global_offset);
    atomic_inc(&totals[4 * launch + 3]);
    atomic_add(&totals[4 * launch], id.x);
    atomic_add(&totals[4 * launch + 1], id.y);
    atomic_add(&totals[4 * launch + 2], id.z);
    if (any((id - offset + 1 != size).xyz)) return;
    seen += 4 * launch;
    seen[0] = (int4)(size.xyz, get_work_dim());
    seen[1] = offset;
    seen[2] = XYZ(get_local_size) * XYZ(get_num_groups);
    seen[3] = XYZ(get_local_size);
  }
let:
  TWO: if(device.max_work_group_size >= 2 && min(device.max_work_item_sizes) >= 2, 2, 1)
  # The last lane of a size is the number of dimensions. Groups of 0 are left to the driver.
  SIZES: int4[12] = int4(4, 6, 2, 3), int4(4, 1, 1, 1), int4(4, 1, 1, 1), int4(4, 1, 1, 1), int4(10, 1, 1, 1),
    int4(10, 1, 1, 1), int4(10, 1, 1, 2), int4(4, 6, 1, 2), int4(6, 4, 1, 2), int4(1, 1, 1, 1), int4(4, 6, 2, 3),
    int4(4, 6, 2, 3)
  OFFSETS: int4[12] = int4(5, 60, 700, 0), int4(0), int4(9, 0, 0, 0), int4(3, 0, 0, 0), int4(3, 0, 0, 0), int4(0),
    int4(0), int4(0, 8, 0, 0), int4(0, 8, 0, 0), int4(0), int4(0, 0, 4, 0), int4(5, 60, 700, 0)
  GROUPS: int4[12] = int4(1, 1, TWO, 0), int4(TWO, 1, 1, 0), int4(TWO, 1, 1, 0), int4(TWO, 1, 1, 0),
    int4(TWO, 1, 1, 0), int4(1, 1, 1, 0), int4(1, 1, 1, 0), int4(1, TWO, 1, 0), int4(TWO, 1, 1, 0), int4(0),
    int4(1, 1, TWO, 0), int4(1, TWO, 1, 0)
functions:
  listed(v, dimensions): "[v.x, v.y, v.z][0..dimensions]"
  items(n): SIZES[n].x * SIZES[n].y * SIZES[n].z
  total(n): int4((items(n) * (2 * OFFSETS[n] + SIZES[n] - 1) / 2).xyz, items(n))
  fact(n, which): >-
    if(which == 0, SIZES[n], if(which == 1, OFFSETS[n], if(which == 2, int4(SIZES[n].xyz, 0),
    max(GROUPS[n], int4(1, 1, 1, 0)))))
buffers:
  totals: int4[12] = 0
  seen: int4[12][4]
procedures:
  launch(n):
    - call: clSetKernelArg(survey, 2, arg_value = int(n))
    - call: >-
        clEnqueueNDRangeKernel(queue, survey, SIZES[n].w,
        if(OFFSETS[n].x + OFFSETS[n].y + OFFSETS[n].z == 0, NULL, listed(OFFSETS[n], SIZES[n].w)),
        listed(SIZES[n], SIZES[n].w), if(GROUPS[n].x == 0, NULL, listed(GROUPS[n], SIZES[n].w)))
setup:
  - call: survey = clCreateKernel(program, "survey")
  - call: clSetKernelArg(survey, 0, arg_value = totals)
  - call: clSetKernelArg(survey, 1, arg_value = seen)
cases:
  - name: one after the other
    matrix:
      AT: {forwards: n, backwards: 11 - n}
    steps:
      - for: n in 0..12
        steps:
          - do: launch(${AT})
          - call: clFinish()
      - &all-right
        expect:
          totals: total(i)
          seen: fact(i, j)

  - name: all waiting at once
    steps:
      - call: gate = clCreateUserEvent()
      - call: clEnqueueReadBuffer(queue, totals, CL_FALSE, ptr = spare, event_wait_list = [gate])
      - for: n in 0..12
        steps:
          - do: launch(n)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - *all-right
    host:
      spare: int4[12]

  - name: the arrays are overwritten while the launch waits
    host:
      start: size_t[3] = 5, 60, 700
      size: size_t[3] = 4, 6, 2
      group: size_t[3] = 1, 1, TWO
    steps:
      - call: gate = clCreateUserEvent()
      - call: clSetKernelArg(survey, 2, arg_value = int(0))
      - call: clEnqueueNDRangeKernel(queue, survey, 3, start, size, group, event_wait_list = [gate])
        expect: {start: [5, 60, 700], size: [4, 6, 2], group: [1, 1, TWO]}
      - write: {start: 0, size: 1, group: 1}
        call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect:
          totals[0]: total(0)
          seen[0]: fact(0, j)

  - name: entries past the dimensions are not read
    steps:
      - call: clSetKernelArg(survey, 2, arg_value = int(2))
      - call: clEnqueueNDRangeKernel(queue, survey, 1, [9, 77, 88], [4, 0, 5], [TWO, 3, 0])
        expect:
          totals[2]: total(2)
          seen[2]: fact(2, j)

  - name: an offset of zeros is no offset
    steps:
      - do: launch(0)
      - call: clSetKernelArg(survey, 2, arg_value = int(1))
      - call: clEnqueueNDRangeKernel(queue, survey, 1, [0], [4], [TWO])
        expect:
          totals[1]: total(1)
          seen[1]: fact(1, j)

  - name: a task after a range
    rule: clEnqueueTask
    steps:
      - do: launch(0)
      - call: clSetKernelArg(survey, 2, arg_value = int(9))
      - call: clEnqueueTask(queue, survey)
        expect:
          totals[9]: total(9)
          seen[9]: fact(9, j)

  - name: an empty range between two others
    requires: opencl >= 2.1
    matrix:
      OFFSET, SIZE, GROUP:
        with-groups: ['NULL', '[0, 6, 2]', '[1, 1, TWO]']
        in-depth-with-an-offset: ['[5, 60, 700]', '[4, 6, 0]', 'NULL']
    steps:
      - do: launch(0)
      - call: clEnqueueNDRangeKernel(queue, survey, 3, OFFSET, SIZE, GROUP, event = &done)
        check: done.command_type == CL_COMMAND_NDRANGE_KERNEL
      - do: launch(1)
        expect:
          totals: if(i < 2, total(i), 0)

  - name: an empty range waits for its events
    requires: opencl >= 2.1
    steps:
      - call: clSetKernelArg(survey, 2, arg_value = int(0))
      - call: gate = clCreateUserEvent()
      - call: beside = clCreateCommandQueue()
      - call: clEnqueueNDRangeKernel(beside, survey, 1, NULL, [0], event_wait_list = [gate], event = &done)
      - call: clFlush(beside)
      - do: launch(1)
      - call: clFinish()
        check: done.command_execution_status > CL_COMPLETE
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clWaitForEvents(event_list = [done])
