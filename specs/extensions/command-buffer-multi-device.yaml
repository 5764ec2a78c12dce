description: One command buffer spans several queues, and a copy of one can be remapped to other queues.
import: command-buffer/shared.yaml
rule: [_command_buffers_and_multiple_devices, cl_khr_command_buffer_multi_device]
requires: has("cl_khr_command_buffer_multi_device")
functions:
  platform_offers(bit): (platform.command_buffer_capabilities_khr & bit) != 0
  offers_two_queues(): >-
    capable(CL_COMMAND_BUFFER_CAPABILITY_MULTIPLE_QUEUE_KHR)
    && (platform_offers(CL_COMMAND_BUFFER_PLATFORM_UNIVERSAL_SYNC_KHR) || syncs_with_itself())
  syncs_with_itself(): >-
    device.command_buffer_num_sync_devices_khr > 0 && any(each == device for each in
    device.command_buffer_sync_devices_khr)
  offers_remapping(): platform_offers(CL_COMMAND_BUFFER_PLATFORM_REMAP_QUEUES_KHR)
buffers:
  x: uint[8] = i
  y: uint[8] = 0
procedures:
  # Leaves 3 * (3 * x + 1) + 1 in both x and y.
  record_on(first, second):
    - do: make_advance(x, 1)
    - call: recording = clCreateCommandBufferKHR(queues = if(first == second, [first], [first, second]))
    - call: clCommandNDRangeKernelKHR(recording, first, kernel = advance, global_work_size = [8], sync_point = &once)
    - call: >-
        clCommandNDRangeKernelKHR(recording, second, kernel = advance, global_work_size = [8],
        sync_point_wait_list = [once], sync_point = &twice)
    - call: clCommandCopyBufferKHR(recording, first, src_buffer = x, dst_buffer = y, sync_point_wait_list = [twice])
  expect_one_replay():
    - expect: {x: "advanced(advanced(x[i], 1), 1)", y: "advanced(advanced(x[i], 1), 1)"}
setup:
  - call: other = clCreateCommandQueue()
cases:
  - name: the capabilities agree
    rule: [CL_PLATFORM_COMMAND_BUFFER_CAPABILITIES_KHR, cl_khr_command_buffer_multi_device]
    check:
      - offers_remapping() || not platform_offers(CL_COMMAND_BUFFER_PLATFORM_AUTOMATIC_REMAP_KHR)
      - len(device.command_buffer_sync_devices_khr) == device.command_buffer_num_sync_devices_khr

  - name: the only queue may be named
    steps:
      - do: record_on(queue, queue)
      - do: finalize_and_replay(recording)
      - do: expect_one_replay()

  - name: sync points order commands across queues
    requires: offers_two_queues()
    steps:
      - do: record_on(other, queue)
        check: [recording.num_queues_khr == 2, "recording.queues_khr == [other, queue]"]
      - call: clFinalizeCommandBufferKHR(recording)
      - for: turn in 0..5
        steps:
          - write: {x: random()}
            do: replay(recording)
          - do: expect_one_replay()

  - name: every queue waits for the wait list
    requires: offers_two_queues()
    steps:
      - call: third = clCreateCommandQueue()
      - call: recording = clCreateCommandBufferKHR(queues = [other, third])
      - call: clCommandFillBufferKHR(recording, other, buffer = x, pattern = uint(5))
      - call: clCommandFillBufferKHR(recording, third, buffer = y, pattern = uint(6))
      - call: clFinalizeCommandBufferKHR(recording)
      - call: gate = clCreateUserEvent()
      - call: clEnqueueCommandBufferKHR(command_buffer = recording, event_wait_list = [gate], event = &done)
      - call: clFlush(other)
      - call: clFlush(third)
      - write: {x: 1, y: 2}
        expect: {x: 1, y: 2}
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clWaitForEvents(event_list = [done])
        expect: {x: 5, y: 6}

  - name: the event of several queues has none
    rule: [CL_EVENT_COMMAND_QUEUE, cl_khr_command_buffer_multi_device]
    requires: offers_two_queues()
    steps:
      - do: record_on(queue, other)
      - call: clFinalizeCommandBufferKHR(recording)
      - call: clEnqueueCommandBufferKHR(command_buffer = recording, event = &done)
      - call: clWaitForEvents(event_list = [done])
        check: [done.command_queue == NULL, done.command_type == CL_COMMAND_COMMAND_BUFFER_KHR]

  - name: both queues are substituted
    requires: offers_two_queues()
    steps:
      - do: record_on(queue, other)
      - call: clFinalizeCommandBufferKHR(recording)
      - call: third = clCreateCommandQueue()
      - call: clEnqueueCommandBufferKHR(queues = [third], command_buffer = recording)
        error: CL_INVALID_VALUE
      - call: clEnqueueCommandBufferKHR(queues = [third, queue], command_buffer = recording, event = &done)
      - call: clWaitForEvents(event_list = [done])
      - do: expect_one_replay()

  - name: with several queues, a command must name one
    rule: [clCommandFillBufferKHR, cl_khr_command_buffer_multi_device]
    requires: offers_two_queues()
    steps:
      - call: recording = clCreateCommandBufferKHR(queues = [queue, other])
      - call: clCommandFillBufferKHR(recording, buffer = x, pattern = uint(5))
        error: CL_INVALID_COMMAND_QUEUE

  - name: two queues that the device cannot combine
    rule: [clCreateCommandBufferKHR, cl_khr_command_buffer_multi_device]
    requires: not capable(CL_COMMAND_BUFFER_CAPABILITY_MULTIPLE_QUEUE_KHR)
    call: clCreateCommandBufferKHR(queues = [queue, other])
    error: CL_INCOMPATIBLE_COMMAND_QUEUE_KHR

  - name: queues of two contexts
    rule: [clCreateCommandBufferKHR, cl_khr_command_buffer_multi_device]
    requires: offers_two_queues()
    steps:
      - call: elsewhere = clCreateContext()
      - call: foreign = clCreateCommandQueue(elsewhere)
      - call: clCreateCommandBufferKHR(queues = [queue, foreign])
        error: CL_INVALID_CONTEXT

  - name: a remapped copy outlives its original
    rule: [clRemapCommandBufferKHR, cl_khr_command_buffer_multi_device]
    matrix:
      SECOND, TARGETS: {one queue: [queue, "[third]"], two queues: [other, "[third, queue]"]}
    requires: offers_remapping() && offers_two_queues()
    steps:
      - call: third = clCreateCommandQueue()
      - do: record_on(queue, SECOND)
      - call: clFinalizeCommandBufferKHR(recording)
      - call: copy = clRemapCommandBufferKHR(recording, CL_FALSE, queues = TARGETS)
        check: [copy.queues_khr == TARGETS, copy.state_khr == CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR]
      - call: clReleaseCommandBufferKHR(recording)
      - do: replay(copy)
      - do: expect_one_replay()

  - name: a copy made during recording goes its own way
    rule: [clRemapCommandBufferKHR, cl_khr_command_buffer_multi_device]
    requires: offers_remapping()
    steps:
      - call: recording = clCreateCommandBufferKHR()
      - call: clCommandFillBufferKHR(recording, buffer = x, pattern = uint(5), size = 16)
      - call: copy = clRemapCommandBufferKHR(recording, CL_FALSE, queues = [other])
        check: copy.state_khr == CL_COMMAND_BUFFER_STATE_RECORDING_KHR
      - call: clCommandFillBufferKHR(copy, buffer = y, pattern = uint(6))
      - do: finalize_and_replay(recording)
        expect: {x: "if(i < 4, 5, i)", y: 0}
      - write: {x: 0}
        do: finalize_and_replay(copy)
        expect: {x: "if(i < 4, 5, 0)", y: 6}

  - name: a copy has its own handles
    rule: [clRemapCommandBufferKHR, cl_khr_command_buffer_multi_device]
    requires: offers_remapping() && has("cl_khr_command_buffer_mutable_dispatch")
    steps:
      - do: make_advance(x, 1)
      - call: >-
          recording = clCreateCommandBufferKHR(properties = [CL_COMMAND_BUFFER_FLAGS_KHR,
          CL_COMMAND_BUFFER_MUTABLE_KHR])
      - call: clCommandNDRangeKernelKHR(recording, kernel = advance, global_work_size = [8], mutable_handle = &launch)
      - call: clFinalizeCommandBufferKHR(recording)
      - call: >-
          copy = clRemapCommandBufferKHR(recording, CL_FALSE, queues = [other], handles = [launch], handles_ret = &twin)
        check: [launch.command_buffer_khr == recording, twin.command_buffer_khr == copy]

  - name: automatic remapping
    rule: [clRemapCommandBufferKHR, cl_khr_command_buffer_multi_device]
    let:
      IS_OFFERED: platform_offers(CL_COMMAND_BUFFER_PLATFORM_AUTOMATIC_REMAP_KHR)
    steps:
      - do: record_on(queue, queue)
      - call: clFinalizeCommandBufferKHR(recording)
      - call: copy = clRemapCommandBufferKHR(recording, CL_TRUE, queues = [other])
        error: if(IS_OFFERED, CL_SUCCESS, CL_INVALID_OPERATION)
      - when: IS_OFFERED
        steps:
          - do: replay(copy)
          - do: expect_one_replay()

  - name: remapping refuses
    rule: [clRemapCommandBufferKHR, cl_khr_command_buffer_multi_device]
    matrix:
      ORIGINAL, OPERANDS, ERROR:
        a NULL command buffer: [NULL, "queues = [other]", CL_INVALID_COMMAND_BUFFER_KHR]
        no queues: [recording, "num_queues = 0, queues = [other]", CL_INVALID_VALUE]
        a NULL list: [recording, "num_queues = 1, queues = NULL", CL_INVALID_VALUE]
        too many queues: [recording, "queues = [other, queue]", CL_INVALID_VALUE]
        a NULL queue: [recording, "queues = [NULL]", CL_INVALID_COMMAND_QUEUE]
        a count without handles: [recording, "queues = [other], num_handles = 1", CL_INVALID_VALUE]
    requires: offers_remapping()
    steps:
      - call: recording = clCreateCommandBufferKHR()
      - call: copy = clRemapCommandBufferKHR(ORIGINAL, CL_FALSE, ${OPERANDS})
        error: ERROR
        check: copy == NULL

  - name: two devices continue each other's work
    requires: platform_offers(CL_COMMAND_BUFFER_PLATFORM_UNIVERSAL_SYNC_KHR)
    host:
      start: uint[8] = i
      got: uint[8]
    steps:
      - call: pair = clGetDeviceIDs()
      - when: len(pair) < 2
        requires: device.partition_max_sub_devices >= 2
        call: pair = clCreateSubDevices(properties = [CL_DEVICE_PARTITION_EQUALLY, device.max_compute_units / 2])
      - requires: all(contains(pair[n].extensions, "cl_khr_command_buffer_multi_device") for n in 0..2)
        call: both = clCreateContext(devices = [pair[0], pair[1]])
      - call: first = clCreateCommandQueue(both, pair[0])
      - call: second = clCreateCommandQueue(both, pair[1])
      - call: data = clCreateBuffer(both, CL_MEM_COPY_HOST_PTR, host_ptr = start)
      - call: recording = clCreateCommandBufferKHR(queues = [first, second])
      - call: clCommandFillBufferKHR(recording, first, buffer = data, pattern = uint(9), size = 8, sync_point = &filled)
      - call: >-
          clCommandCopyBufferKHR(recording, second, src_buffer = data, dst_buffer = data, dst_offset = 16, size = 16,
          sync_point_wait_list = [filled])
      - do: finalize_and_replay(recording)
      - call: clEnqueueReadBuffer(first, data, ptr = got)
        expect: {got: "9, 9, 2, 3, 9, 9, 2, 3"}
