description: A recorded launch reports what it was recorded with, or the range of its latest update.
import: shared.yaml
rule: [clGetMutableCommandInfoKHR, cl_khr_command_buffer_mutable_dispatch]
buffers:
  x: uint[64] = i
setup:
  - do: make_advance(x, 1)
cases:
  - name: its objects
    do: record(advance, [8], NULL)
    check:
      - launch.command_buffer_khr == recording
      - launch.command_queue_khr == queue
      - launch.dispatch_kernel_khr == advance
      - launch.command_type_khr == CL_COMMAND_NDRANGE_KERNEL

  - name: its range
    steps:
      - call: recording = clCreateCommandBufferKHR(properties = MUTABLE)
      - call: >-
          clCommandNDRangeKernelKHR(recording, NULL, NULL, advance, 2, [3, 4], [5, 6], [1, 1], mutable_handle = &launch)
        check:
          - launch.dispatch_dimensions_khr == 2
          - launch.dispatch_global_work_offset_khr == [3, 4]
          - launch.dispatch_global_work_size_khr == [5, 6]
          - launch.dispatch_local_work_size_khr == [1, 1]

  - name: zeros for what was left out
    do: record(advance, [8, 2], NULL)
    check:
      - launch.dispatch_global_work_offset_khr == [0, 0]
      - launch.dispatch_local_work_size_khr == [0, 0]

  - name: its range after an update
    requires: can_change(OFFSET | GLOBAL | LOCAL) && device.max_work_group_size >= 2
    steps:
      - do: record(advance, [8, 1], [1, 1])
      - do: update(new_range(launch, 2, [3, 4], [6, 5], [2, 1]))
        check:
          - launch.dispatch_global_work_offset_khr == [3, 4]
          - launch.dispatch_global_work_size_khr == [6, 5]
          - launch.dispatch_local_work_size_khr == [2, 1]

  - name: no properties
    do: record(advance, [8], NULL)
    check: len(launch.properties_array_khr) == 0

  - name: the properties as given
    let:
      FIELDS: device.mutable_dispatch_capabilities_khr
    steps:
      - call: recording = clCreateCommandBufferKHR(properties = MUTABLE)
      - call: >-
          clCommandNDRangeKernelKHR(recording, properties = [CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR, FIELDS],
          kernel = advance, global_work_size = [8], mutable_handle = &launch)
        check: launch.properties_array_khr == [CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR, FIELDS, 0]

  - name: a NULL command
    call: clGetMutableCommandInfoKHR(NULL, CL_MUTABLE_DISPATCH_DIMENSIONS_KHR)
    error: CL_INVALID_MUTABLE_COMMAND_KHR

  - name: an unknown query, or too little room
    steps:
      - do: record(advance, [8, 2], NULL)
      - call: clGetMutableCommandInfoKHR(launch, 0x7FFF)
        error: CL_INVALID_VALUE
      - call: clGetMutableCommandInfoKHR(launch, CL_MUTABLE_DISPATCH_GLOBAL_WORK_SIZE_KHR, sizeof(size_t))
        error: CL_INVALID_VALUE
