description: A command's event names its queue and context, counts its references, and answers in the specified sizes.
rule: clGetEventInfo
requires: opencl >= 1.1
buffers:
  data: int[4] = i
setup:
  - call: side = clCreateCommandQueue()
  - call: clEnqueueReadBuffer(side, data, event = &done)
  - call: clFinish(side)

cases:
  - name: queries
    rule: event-info-table
    check:
      - done.command_queue == side
      - done.context == context
      - done.command_execution_status == CL_COMPLETE
      - done.reference_count >= 1

  # A driver may hold references of its own to a command's event, but has no use for one to an idle user event.
  - name: references are counted
    rule: [clRetainEvent, clReleaseEvent]
    steps:
      - call: gate = clCreateUserEvent()
        check: gate.reference_count == 1
      - call: clRetainEvent(gate)
        check: gate.reference_count == 2
      - call: clReleaseEvent(gate)
        check: gate.reference_count == 1

  - name: a command outlives its event's last reference
    rule: clReleaseEvent
    host: {got: "int[4]"}
    steps:
      - call: gate = clCreateUserEvent()
      - call: clEnqueueReadBuffer(queue, data, CL_FALSE, ptr = got, event_wait_list = gate, event = &pending)
      - call: clReleaseEvent(pending)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clReleaseEvent(gate)
      - call: clFinish()
        expect: {got: data}

  - name: size of the answer
    rule: ["${QUERY}", clGetEventInfo]
    matrix:
      QUERY, SIZE:
        - [CL_EVENT_COMMAND_QUEUE, sizeof(size_t)]
        - [CL_EVENT_CONTEXT, sizeof(size_t)]
        - [CL_EVENT_COMMAND_TYPE, 4]
        - [CL_EVENT_COMMAND_EXECUTION_STATUS, 4]
        - [CL_EVENT_REFERENCE_COUNT, 4]
    steps:
      - call: clGetEventInfo(done, QUERY, 64, param_value_size_ret = &size)
        check: size == SIZE
      - call: clGetEventInfo(done, QUERY, SIZE - 1)
        error: CL_INVALID_VALUE

  - name: an unknown query
    call: clGetEventInfo(done, CL_DEVICE_TYPE, 64)
    error: CL_INVALID_VALUE

  - name: no event
    rule: ${CALL}
    matrix:
      CALL, ARGUMENTS:
        retain: [clRetainEvent, 'NULL']
        release: [clReleaseEvent, 'NULL']
        query: [clGetEventInfo, 'NULL, CL_EVENT_CONTEXT']
    call: ${CALL}(${ARGUMENTS})
    error: CL_INVALID_EVENT
