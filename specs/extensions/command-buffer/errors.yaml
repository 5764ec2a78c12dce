description: >-
  Creating, finalizing and enqueueing a command buffer refuse bad arguments, and a refused replay does not run.
import: shared.yaml
rule: [clEnqueueCommandBufferKHR, cl_khr_command_buffer]
buffers:
  x: uint[8] = i
procedures:
  record():
    - call: recording = clCreateCommandBufferKHR()
    - call: clCommandFillBufferKHR(recording, buffer = x, pattern = uint(9))
  record_and_finalize():
    - do: record()
    - call: clFinalizeCommandBufferKHR(recording)
  expect_it_still_works():
    - expect: {x: i}
    - do: replay(recording)
      expect: {x: 9}
cases:
  - name: creating
    rule: [clCreateCommandBufferKHR, cl_khr_command_buffer]
    matrix:
      ARGUMENTS, ERROR:
        no queues: ["num_queues = 0, queues = [queue]", CL_INVALID_VALUE]
        a NULL list: ["num_queues = 1, queues = NULL", CL_INVALID_VALUE]
        a NULL queue: ["queues = [NULL]", CL_INVALID_COMMAND_QUEUE]
        an unknown property: ["properties = [0x7FFF, 1]", CL_INVALID_VALUE]
        an unknown flag: ["properties = [CL_COMMAND_BUFFER_FLAGS_KHR, 1 << 40]", CL_INVALID_VALUE]
        a repeated property:
          ["properties = [CL_COMMAND_BUFFER_FLAGS_KHR, 0, CL_COMMAND_BUFFER_FLAGS_KHR, 0]", CL_INVALID_VALUE]
    call: refused = clCreateCommandBufferKHR(${ARGUMENTS})
    error: ERROR
    check: refused == NULL

  - name: creating for two queues
    rule: [clCreateCommandBufferKHR, cl_khr_command_buffer]
    requires: not has("cl_khr_command_buffer_multi_device")
    steps:
      - call: other = clCreateCommandQueue()
      - call: clCreateCommandBufferKHR(queues = [queue, other])
        error: CL_INVALID_VALUE

  - name: creating for simultaneous use that the device lacks
    rule: [clCreateCommandBufferKHR, cl_khr_command_buffer]
    requires: not from_revision(8) && not capable(CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR)
    call: clCreateCommandBufferKHR(properties = SIMULTANEOUS)
    error: CL_INVALID_PROPERTY

  - name: a NULL command buffer
    rule: ["${CALL}", cl_khr_command_buffer]
    matrix:
      CALL: [clRetainCommandBufferKHR, clReleaseCommandBufferKHR, clFinalizeCommandBufferKHR, clEnqueueCommandBufferKHR]
    call: ${CALL}(command_buffer = NULL)
    error: CL_INVALID_COMMAND_BUFFER_KHR

  - name: querying a NULL command buffer
    rule: [clGetCommandBufferInfoKHR, cl_khr_command_buffer]
    call: clGetCommandBufferInfoKHR(NULL, CL_COMMAND_BUFFER_STATE_KHR)
    error: CL_INVALID_COMMAND_BUFFER_KHR

  - name: finalizing twice
    rule: [clFinalizeCommandBufferKHR, cl_khr_command_buffer]
    requires: from_revision(1)
    steps:
      - do: record_and_finalize()
      - call: clFinalizeCommandBufferKHR(recording)
        error: CL_INVALID_OPERATION
      - do: expect_it_still_works()

  - name: enqueueing before finalizing
    steps:
      - do: record()
      - call: clEnqueueCommandBufferKHR(command_buffer = recording)
        error: CL_INVALID_OPERATION
      - call: clFinalizeCommandBufferKHR(recording)
      - do: expect_it_still_works()

  - name: enqueueing
    matrix:
      ARGUMENTS, ERROR:
        a count without queues: ["num_queues = 1, queues = NULL", CL_INVALID_VALUE]
        queues without a count: ["num_queues = 0, queues = [queue]", CL_INVALID_VALUE]
        too many queues: ["queues = [queue, queue]", CL_INVALID_VALUE]
        a NULL queue: ["queues = [NULL]", CL_INVALID_COMMAND_QUEUE]
        a count without events: ["num_events_in_wait_list = 1, event_wait_list = NULL", CL_INVALID_EVENT_WAIT_LIST]
        events without a count: ["num_events_in_wait_list = 0, event_wait_list = [ready]", CL_INVALID_EVENT_WAIT_LIST]
        a NULL event: ["event_wait_list = [ready, NULL]", CL_INVALID_EVENT_WAIT_LIST]
    steps:
      - do: record_and_finalize()
      - call: clEnqueueMarkerWithWaitList(event = &ready)
      - call: clEnqueueCommandBufferKHR(command_buffer = recording, ${ARGUMENTS})
        error: ERROR
      - do: expect_it_still_works()

  - name: enqueueing on a queue with other properties
    requires: not from_revision(7)
    steps:
      - do: record_and_finalize()
      - call: other = clCreateCommandQueue(properties = CL_QUEUE_PROFILING_ENABLE)
      - call: clEnqueueCommandBufferKHR(queues = [other], command_buffer = recording)
        error: CL_INCOMPATIBLE_COMMAND_QUEUE_KHR
      - do: expect_it_still_works()

  - name: enqueueing on a queue of another context
    steps:
      - do: record_and_finalize()
      - let: {elsewhere: new_context(device)}
      - call: foreign = clCreateCommandQueue(elsewhere)
      # Before 0.9.7, such a queue is also not compatible.
      - call: clEnqueueCommandBufferKHR(queues = [foreign], command_buffer = recording)
        error: [CL_INVALID_CONTEXT, "if(from_revision(7), CL_INVALID_CONTEXT, CL_INCOMPATIBLE_COMMAND_QUEUE_KHR)"]
      - do: expect_it_still_works()

  - name: enqueueing after an event of another context
    steps:
      - do: record_and_finalize()
      - let: {elsewhere: new_context(device)}
      - call: foreign = clCreateUserEvent(elsewhere)
      - call: clSetUserEventStatus(foreign, CL_COMPLETE)
      - call: clEnqueueCommandBufferKHR(command_buffer = recording, event_wait_list = [foreign])
        error: CL_INVALID_CONTEXT
      - do: expect_it_still_works()
