description: An update refuses what is malformed or was not declared mutable, and then none of its changes count.
import: shared.yaml
rule: [clUpdateMutableCommandsKHR, cl_khr_command_buffer_mutable_dispatch]
buffers:
  x: uint[8] = i
  y: uint[8] = i
functions:
  no_change(command): new_range(command, 1, NULL, NULL, NULL)
procedures:
  expect_no_change():
    - do: replay(recording)
      expect: {x: "if(i < 4, advanced(i, 1), i)", y: i}
setup:
  - do: make_advance(x, 1)
cases:
  - name: a NULL command buffer
    steps:
      - do: record(advance, [4], [1])
      - call: clUpdateMutableCommandsKHR(NULL, config_types = [DISPATCH], configs = [no_change(launch)])
        error: CL_INVALID_COMMAND_BUFFER_KHR

  - name: a command buffer that is not finalized
    steps:
      - call: recording = clCreateCommandBufferKHR(properties = MUTABLE)
      - call: clCommandNDRangeKernelKHR(recording, kernel = advance, global_work_size = [4], mutable_handle = &launch)
      - call: clUpdateMutableCommandsKHR(recording, config_types = [DISPATCH], configs = [no_change(launch)])
        error: CL_INVALID_OPERATION

  - name: a command buffer that is not mutable
    steps:
      - call: recording = clCreateCommandBufferKHR()
      - call: clFinalizeCommandBufferKHR(recording)
      - call: clUpdateMutableCommandsKHR(recording, 0, NULL, NULL)
        error: CL_INVALID_OPERATION

  - name: the lists
    matrix:
      COUNT, TYPES, CONFIGS:
        no types: [1, NULL, "[no_change(launch)]"]
        no configurations: [1, "[DISPATCH]", NULL]
        no count: [0, "[DISPATCH]", "[no_change(launch)]"]
        an unknown type: [1, "[0x7FFF]", "[no_change(launch)]"]
        a NULL configuration: [1, "[DISPATCH]", "[NULL]"]
    steps:
      - do: record(advance, [4], [1])
      - call: clUpdateMutableCommandsKHR(recording, COUNT, TYPES, CONFIGS)
        error: CL_INVALID_VALUE
      - do: expect_no_change()

  - name: a configuration
    matrix:
      FIELDS, CONFIG, ERROR:
        a NULL command: [0, no_change(NULL), CL_INVALID_MUTABLE_COMMAND_KHR]
        a foreign command: [0, no_change(foreign), CL_INVALID_MUTABLE_COMMAND_KHR]
        other dimensions: [GLOBAL, "new_range(launch, 2, NULL, [2, 2], NULL)", CL_INVALID_OPERATION]
        no such argument: [ARGUMENTS, "new_arguments(launch, [value_at(2, 4, uint(7))])", CL_INVALID_ARG_INDEX]
        a wrong size: [ARGUMENTS, "new_arguments(launch, [value_at(1, 2, ushort(7))])", CL_INVALID_ARG_SIZE]
        a count without arguments:
          [ARGUMENTS, "cl_mutable_dispatch_config_khr(command = launch, work_dim = 1, num_args = 1)", CL_INVALID_VALUE]
        a count without pointers:
          - ARGUMENTS
          - cl_mutable_dispatch_config_khr(command = launch, work_dim = 1, num_svm_args = 1)
          - CL_INVALID_VALUE
        a count without settings:
          - CL_MUTABLE_DISPATCH_EXEC_INFO_KHR
          - cl_mutable_dispatch_config_khr(command = launch, work_dim = 1, num_exec_infos = 1)
          - CL_INVALID_VALUE
        too large a group:
          - GLOBAL | LOCAL
          - new_range(launch, 1, NULL, [1 << 20], [1 << 20])
          - "[CL_INVALID_WORK_GROUP_SIZE, CL_INVALID_WORK_ITEM_SIZE]"
    requires: can_change(FIELDS)
    steps:
      - do: record(advance, [4], [1])
        let: {foreign: launch}
      - do: record(advance, [4], [1])
      - call: clUpdateMutableCommandsKHR(recording, config_types = [DISPATCH], configs = [CONFIG])
        error: ${ERROR}
      - do: expect_no_change()

  - name: a field that was not declared mutable
    matrix:
      FIELD, CONFIG:
        offset: [OFFSET, "new_range(launch, 1, [2], NULL, NULL)"]
        global: [GLOBAL, "new_range(launch, 1, NULL, [8], NULL)"]
        local: [LOCAL, "new_range(launch, 1, NULL, NULL, [1])"]
        arguments: [ARGUMENTS, "new_arguments(launch, [object_at(0, y)])"]
    let:
      OTHERS: device.mutable_dispatch_capabilities_khr & ~ulong(FIELD)
    steps:
      - call: recording = clCreateCommandBufferKHR(properties = MUTABLE)
      - call: >-
          clCommandNDRangeKernelKHR(recording, properties = [CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR, OTHERS],
          kernel = advance, global_work_size = [4], mutable_handle = &launch)
      - call: clFinalizeCommandBufferKHR(recording)
      - call: clUpdateMutableCommandsKHR(recording, config_types = [DISPATCH], configs = [CONFIG])
        error: CL_INVALID_OPERATION
      - do: expect_no_change()

  - name: a good change before a bad one
    matrix:
      FIELD, GOOD, BAD, ERROR:
        range: [GLOBAL, "new_range(launch, 1, NULL, [8], NULL)", no_change(NULL), CL_INVALID_MUTABLE_COMMAND_KHR]
        argument:
          - ARGUMENTS
          - new_arguments(launch, [object_at(0, y)])
          - new_arguments(launch, [value_at(1, 4, uint(7)), value_at(2, 4, uint(7))])
          - CL_INVALID_ARG_INDEX
    requires: can_change(FIELD)
    steps:
      - do: record(advance, [4], [1])
      - call: clUpdateMutableCommandsKHR(recording, config_types = [DISPATCH, DISPATCH], configs = [GOOD, BAD])
        error: ERROR
      - do: expect_no_change()

  - name: recording with a field that the device cannot change
    rule: [clCommandNDRangeKernelKHR, cl_khr_command_buffer_mutable_dispatch]
    let:
      ALL: OFFSET | GLOBAL | LOCAL | ARGUMENTS | CL_MUTABLE_DISPATCH_EXEC_INFO_KHR
    requires: not can_change(ALL)
    steps:
      - call: recording = clCreateCommandBufferKHR(properties = MUTABLE)
      - call: >-
          clCommandNDRangeKernelKHR(recording, properties = [CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR, ALL],
          kernel = advance, global_work_size = [4], mutable_handle = &launch)
        error: CL_INVALID_OPERATION

  - name: a promise about the groups needs their size
    rule: [clCommandNDRangeKernelKHR, cl_khr_command_buffer_mutable_dispatch]
    matrix:
      OF_BUFFER, OF_LAUNCH:
        buffer: ["concat(MUTABLE, [CL_COMMAND_BUFFER_MUTABLE_DISPATCH_ASSERTS_KHR, PROMISE])", NULL]
        launch: [MUTABLE, "[CL_MUTABLE_DISPATCH_ASSERTS_KHR, PROMISE]"]
    let:
      PROMISE: CL_MUTABLE_DISPATCH_ASSERT_NO_ADDITIONAL_WORK_GROUPS_KHR
    steps:
      - call: recording = clCreateCommandBufferKHR(properties = OF_BUFFER)
      - call: clCommandNDRangeKernelKHR(recording, NULL, OF_LAUNCH, advance, 1, NULL, [4], NULL)
        error: CL_INVALID_VALUE
      - call: clCommandNDRangeKernelKHR(recording, NULL, OF_LAUNCH, advance, 1, NULL, [4], [1])
