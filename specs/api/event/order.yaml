description: In-order queues, events, barriers and markers order commands, so that a later one sees what an earlier one wrote.
requires: opencl >= 1.2
timeout: 30s
buffers:
  data: int[256] = 0
  copy: int[256] = -1
  idle: int[4] = 0
host:
  fresh: int[256] = random()
setup:
  - call: gate = clCreateUserEvent()
  - call: side = clCreateCommandQueue()

cases:
  - name: an in-order queue
    steps:
      - call: tested = clCreateCommandQueue()
      - &held_write
        call: clEnqueueWriteBuffer(tested, data, CL_FALSE, ptr = fresh, event_wait_list = gate, event = &written)
      - &copy
        call: clEnqueueCopyBuffer(tested, data, copy, event = &last)
      - &finish_while_the_gate_opens
        for: role in ["waiter", "opener"]
        threads: true
        steps:
          - when: role == "waiter"
            call: clWaitForEvents(event_list = last)
            check: gate.command_execution_status == CL_COMPLETE
          # These round trips give a command that is not held back the time to run.
          - when: role == "opener"
            for: trip in 0..50
            steps:
              - call: clEnqueueReadBuffer(side, idle)
          - when: role == "opener"
            call: clSetUserEventStatus(gate, CL_COMPLETE)
      - &copied
        expect: {copy: fresh}

  - name: an event of another queue
    steps:
      - call: tested = clCreateCommandQueue()
      - *held_write
      - call: clFlush(tested)
      - call: clEnqueueCopyBuffer(queue, data, copy, event_wait_list = written, event = &last)
      - *finish_while_the_gate_opens
      - *copied

  - name: an event in an out-of-order queue
    requires: &offered (device.queue_properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0
    steps:
      - &out_of_order
        call: tested = clCreateCommandQueue(properties = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
      - *held_write
      - call: clEnqueueCopyBuffer(tested, data, copy, event_wait_list = written, event = &last)
      - *finish_while_the_gate_opens
      - *copied

  - name: a barrier in an out-of-order queue
    requires: *offered
    matrix:
      BARRIER:
        - clEnqueueBarrier(tested)
        - clEnqueueBarrierWithWaitList(tested)
        - clEnqueueBarrierWithWaitList(tested, event_wait_list = written)
        - clEnqueueWaitForEvents(tested, event_list = written)
    steps:
      - *out_of_order
      - *held_write
      - call: ${BARRIER}
      - *copy
      - *finish_while_the_gate_opens
      - *copied

  - name: a wait in an in-order queue
    matrix:
      WAIT:
        - clEnqueueBarrierWithWaitList(tested, event_wait_list = gate)
        - clEnqueueMarkerWithWaitList(tested, event_wait_list = gate)
        - clEnqueueWaitForEvents(tested, event_list = gate)
    steps:
      - write: {data: fresh}
        call: tested = clCreateCommandQueue()
      - call: ${WAIT}
      - *copy
      - *finish_while_the_gate_opens
      - *copied

  - name: without a list, all earlier commands are awaited
    matrix:
      PROPERTIES: [0, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE]
      CALL, TYPE:
        - [clEnqueueMarker, CL_COMMAND_MARKER]
        - [clEnqueueMarkerWithWaitList, CL_COMMAND_MARKER]
        - [clEnqueueBarrierWithWaitList, CL_COMMAND_BARRIER]
    requires: (device.queue_properties & PROPERTIES) == PROPERTIES
    steps:
      - call: tested = clCreateCommandQueue(properties = PROPERTIES)
      - *held_write
      - call: clEnqueueFillBuffer(tested, copy, int(7))
      - call: ${CALL}(tested, event = &last)
      - *finish_while_the_gate_opens
      - expect: {data: fresh, copy: 7}
        check: last.command_type == TYPE

  - name: a marker in an empty queue completes
    matrix:
      CALL: [clEnqueueMarker, clEnqueueMarkerWithWaitList, clEnqueueBarrierWithWaitList]
    steps:
      - call: ${CALL}(side, event = &done)
      - call: clWaitForEvents(event_list = done)
        check: done.command_execution_status == CL_COMPLETE

  - name: a marker needs a place for its event
    call: clEnqueueMarker(queue, NULL)
    error: CL_INVALID_VALUE
