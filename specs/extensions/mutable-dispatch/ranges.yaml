description: An update changes the offset or the sizes of a recorded launch, and keeps whatever it does not name.
import: shared.yaml
rule: [clUpdateMutableCommandsKHR, cl_khr_command_buffer_mutable_dispatch]
source: |
  // The cell of each work-item gets its count of visits and the size of its group.
  kernel void visit(global uint2 *cells) {
    global uint2 *cell = cells + (get_global_id(2) * 8 + get_global_id(1)) * 16 + get_global_id(0);
    *cell = (uint2)(cell->x + 1, get_local_size(0) + 10 * get_local_size(1) + 100 * get_local_size(2));
  }
buffers:
  cells: uint2[4][8][16] = 0
procedures:
  # A group of 0 is the driver's choice.
  replay_and_expect(start, items, group):
    - write: {cells: 0}
      do: replay(recording)
      expect:
        cells: >-
          if(k >= start[0] && k < start[0] + items[0] && j >= start[1] && j < start[1] + items[1]
          && i >= start[2] && i < start[2] + items[2], if(lane == 0, 1, if(group == 0, _, group)), 0)
setup:
  - call: visit = clCreateKernel(program, "visit")
  - call: clSetKernelArg(visit, 0, arg_value = cells)
cases:
  - name: the offset
    requires: can_change(OFFSET)
    steps:
      - do: record(visit, [4], [1])
      - do: replay_and_expect([0, 0, 0], [4, 1, 1], 111)
      - for: start in [5, 12, 0]
        steps:
          - do: update(new_range(launch, 1, [start], NULL, NULL))
          - do: replay_and_expect([start, 0, 0], [4, 1, 1], 111)

  - name: the global size
    requires: can_change(GLOBAL)
    steps:
      - do: record(visit, [4], [1])
      - for: items in [16, 1, 7]
        steps:
          - do: update(new_range(launch, 1, NULL, [items], NULL))
          - do: replay_and_expect([0, 0, 0], [items, 1, 1], 111)

  - name: the global size, where the driver chose the groups
    requires: can_change(GLOBAL)
    steps:
      - do: record(visit, [4], NULL)
      - do: replay_and_expect([0, 0, 0], [4, 1, 1], 0)
      - for: items in [7, 1]
        steps:
          - do: update(new_range(launch, 1, NULL, [items], NULL))
          - do: replay_and_expect([0, 0, 0], [items, 1, 1], 0)

  - name: the local size
    requires: can_change(LOCAL)
    steps:
      - requires: visit.work_group_size >= 4
        do: record(visit, [4], [1])
      - do: replay_and_expect([0, 0, 0], [4, 1, 1], 111)
      - for: group in [4, 1]
        steps:
          - do: update(new_range(launch, 1, NULL, NULL, [group]))
          - do: replay_and_expect([0, 0, 0], [4, 1, 1], 110 + group)

  - name: all at once in three dimensions
    requires: can_change(OFFSET | GLOBAL | LOCAL)
    steps:
      - requires: visit.work_group_size >= 6 && device.max_work_item_sizes[1] >= 2
        do: record(visit, [2, 2, 2], [1, 1, 1])
      - do: update(new_range(launch, 3, [5, 2, 1], [9, 4, 3], [3, 2, 1]))
      - do: replay_and_expect([5, 2, 1], [9, 4, 3], 123)

  - name: updates add up, and the last one counts
    requires: can_change(OFFSET | GLOBAL)
    steps:
      - do: record(visit, [2, 2], [1, 1])
      - do: update(new_range(launch, 2, [1, 1], [9, 7], NULL))
      - do: update(new_range(launch, 2, [6, 3], NULL, NULL))
      - do: update(new_range(launch, 2, NULL, [5, 4], NULL))
      - do: update(new_range(launch, 2, NULL, NULL, NULL))
      - do: replay_and_expect([6, 3, 0], [5, 4, 1], 111)
      - do: replay_and_expect([6, 3, 0], [5, 4, 1], 111)

  - name: no dimensions mean the recorded ones
    requires: can_change(GLOBAL) && since("cl_khr_command_buffer_mutable_dispatch", 0, 9, 4)
    steps:
      - do: record(visit, [2, 2], [1, 1])
      - do: update(new_range(launch, 0, NULL, [5, 4], NULL))
      - do: replay_and_expect([0, 0, 0], [5, 4, 1], 111)

  - name: two of three launches in one call
    requires: can_change(OFFSET | GLOBAL)
    steps:
      - call: recording = clCreateCommandBufferKHR(properties = MUTABLE)
      - call: clCommandNDRangeKernelKHR(recording, NULL, NULL, visit, 1, NULL, [1], [1], mutable_handle = &first)
      - call: clCommandNDRangeKernelKHR(recording, NULL, NULL, visit, 1, [6], [2], [1], mutable_handle = &second)
      - call: clCommandNDRangeKernelKHR(recording, NULL, NULL, visit, 1, [15], [1], [1], mutable_handle = &third)
      - call: clFinalizeCommandBufferKHR(recording)
      - call: >-
          clUpdateMutableCommandsKHR(recording, config_types = [DISPATCH, DISPATCH],
          configs = [new_range(third, 1, [8], [3], NULL), new_range(first, 1, [2], [4], NULL)])
      - do: replay_and_expect([2, 0, 0], [9, 1, 1], 111)

  - name: fewer groups, after a promise of no more
    rule: [CL_MUTABLE_DISPATCH_ASSERT_NO_ADDITIONAL_WORK_GROUPS_KHR, cl_khr_command_buffer_mutable_dispatch]
    requires: can_change(GLOBAL)
    steps:
      - call: >-
          recording = clCreateCommandBufferKHR(properties = concat(MUTABLE,
          [CL_COMMAND_BUFFER_MUTABLE_DISPATCH_ASSERTS_KHR, CL_MUTABLE_DISPATCH_ASSERT_NO_ADDITIONAL_WORK_GROUPS_KHR]))
      - call: clCommandNDRangeKernelKHR(recording, NULL, NULL, visit, 1, NULL, [9], [1], mutable_handle = &launch)
      - call: clFinalizeCommandBufferKHR(recording)
      - for: items in [3, 9]
        steps:
          - do: update(new_range(launch, 1, NULL, [items], NULL))
          - do: replay_and_expect([0, 0, 0], [items, 1, 1], 111)

  - name: a replay that is already enqueued keeps its range
    rule: [CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR, cl_khr_command_buffer_mutable_dispatch]
    requires: can_change(OFFSET) && offers_simultaneous_use()
    let:
      MUTABLE: "[CL_COMMAND_BUFFER_FLAGS_KHR, CL_COMMAND_BUFFER_MUTABLE_KHR | CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR]"
    steps:
      - do: record(visit, [4], [1])
      - call: gate = clCreateUserEvent()
      - call: clEnqueueCommandBufferKHR(command_buffer = recording, event_wait_list = [gate])
      - do: update(new_range(launch, 1, [4], NULL, NULL))
      - call: clEnqueueCommandBufferKHR(command_buffer = recording)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect:
          cells: if(i == 0 && j == 0 && k < 8, uint2(1, 111), 0)
