description: >-
  clWaitForEvents flushes, and returns when all of its events are over; it reports one that failed, and refuses a wrong
  list.
rule: clWaitForEvents
requires: opencl >= 1.1
timeout: 30s
buffers:
  data: int[1024] = random()
setup:
  - call: first = clCreateUserEvent()
  - call: second = clCreateUserEvent()

cases:
  - name: for commands of two queues
    host: {one: "int[1024]", other: "int[1024]"}
    steps:
      - call: side = clCreateCommandQueue()
      - call: clEnqueueReadBuffer(queue, data, CL_FALSE, ptr = one, event = &here)
      - call: clEnqueueReadBuffer(side, data, CL_FALSE, ptr = other, event = &there)
      - call: clWaitForEvents(event_list = [here, there])
        expect: {one: data, other: data}

  - name: for the last of its events
    matrix:
      EARLY, LATE: [[first, second], [second, first]]
    steps:
      - call: clSetUserEventStatus(EARLY, CL_COMPLETE)
      - for: role in ["waiter", "opener"]
        threads: true
        steps:
          - when: role == "waiter"
            call: clWaitForEvents(event_list = [first, second])
            check: LATE.command_execution_status == CL_COMPLETE
          # These round trips give a wait that ends too soon the time to do so.
          - when: role == "opener"
            for: trip in 0..100
            steps:
              - call: clEnqueueReadBuffer(queue, data)
          - when: role == "opener"
            call: clSetUserEventStatus(LATE, CL_COMPLETE)

  - name: for an event that failed
    matrix:
      GOOD, BAD: [[first, second], [second, first]]
    steps:
      - call: clSetUserEventStatus(GOOD, CL_COMPLETE)
      - call: clSetUserEventStatus(BAD, -5)
      - call: clWaitForEvents(event_list = [first, second])
        error: CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST

  - name: a wrong list
    rule: ${WAIT}
    matrix:
      WAIT: [clWaitForEvents, clEnqueueWaitForEvents]
      COUNT, LIST, ERROR:
        a count of zero: [0, [first], CL_INVALID_VALUE]
        no list: [1, NULL, CL_INVALID_VALUE]
        neither: [0, NULL, CL_INVALID_VALUE]
        a NULL event: [2, [first, NULL], CL_INVALID_EVENT]
        a foreign event: [2, [first, foreign], CL_INVALID_CONTEXT]
    # The specification names no error for enqueuing a wait for what is not an event.
    where: ERROR != CL_INVALID_EVENT || "${WAIT}" == "clWaitForEvents"
    steps:
      - when: ERROR == CL_INVALID_CONTEXT
        steps:
          - let: {elsewhere: new_context(device)}
          - call: foreign = clCreateUserEvent(elsewhere)
          - call: clSetUserEventStatus(foreign, CL_COMPLETE)
      - call: clSetUserEventStatus(first, CL_COMPLETE)
      - call: ${WAIT}(num_events = COUNT, event_list = LIST)
        error: ERROR
