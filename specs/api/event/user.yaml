description: A user event starts as submitted, belongs to no queue, and is set exactly once, to complete or to an error.
rule: clSetUserEventStatus
requires: opencl >= 1.1
timeout: 30s
setup:
  - call: gate = clCreateUserEvent()

cases:
  - name: when new
    rule: [clCreateUserEvent, event-info-table]
    check:
      - gate.command_execution_status == CL_SUBMITTED
      - gate.command_type == CL_COMMAND_USER
      - gate.command_queue == NULL
      - gate.context == context

  - name: keeps its status
    matrix:
      STATUS: [CL_COMPLETE, -1, -1234]
    call: clSetUserEventStatus(gate, STATUS)
    check: gate.command_execution_status == STATUS

  - name: set twice
    matrix:
      STATUS: [CL_COMPLETE, -1]
    steps:
      - call: clSetUserEventStatus(gate, STATUS)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        error: CL_INVALID_OPERATION
        check: gate.command_execution_status == STATUS

  - name: set to a status that is not final
    matrix:
      STATUS: [CL_RUNNING, CL_SUBMITTED, CL_QUEUED]
    call: clSetUserEventStatus(gate, STATUS)
    error: CL_INVALID_VALUE
    check: gate.command_execution_status == CL_SUBMITTED

  - name: one event releases many commands
    buffers: {data: "int[16] = 0"}
    host: {fresh: "int[16] = 1 + i"}
    steps:
      - for: n in 0..16
        steps:
          - call: clEnqueueWriteBuffer(queue, data, CL_FALSE, 4 * n, 4, address(fresh[n]), event_wait_list = gate)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect: {data: fresh}

  - name: an error ends the commands that wait
    buffers: {data: "int[4] = i"}
    host: {got: "int[4] = -1"}
    steps:
      - call: clEnqueueReadBuffer(queue, data, CL_FALSE, ptr = got, event_wait_list = gate, event = &done)
      - call: clSetUserEventStatus(gate, -5)
      # Once a command is terminated, what any call in its context does is the driver's choice.
      - call: clWaitForEvents(event_list = done)
        error: any
        expect: {got: -1}

  - name: no context
    rule: clCreateUserEvent
    call: made = clCreateUserEvent(NULL)
    error: CL_INVALID_CONTEXT
    check: made == NULL

  - name: set no event
    call: clSetUserEventStatus(NULL, CL_COMPLETE)
    error: CL_INVALID_EVENT

  - name: set a command's event
    buffers: {data: "int[4] = i"}
    steps:
      - call: clEnqueueReadBuffer(queue, data, event = &done)
      - call: clSetUserEventStatus(done, CL_COMPLETE)
        error: CL_INVALID_EVENT
