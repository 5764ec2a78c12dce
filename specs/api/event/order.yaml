description: >-
  In-order queues, events, barriers and markers order commands, so that a later one sees what an earlier one wrote.
rule: ${CALL}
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
procedures:
  write_behind_the_gate():
    - call: clEnqueueWriteBuffer(tested, data, CL_FALSE, ptr = fresh, event_wait_list = gate, event = &written)
  wait_while_the_gate_opens():
    - for: role in ["waiter", "opener"]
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

cases:
  - name: an in-order queue
    rule: _out_of_order_execution_of_kernels_and_memory_object_commands
    steps:
      - call: tested = clCreateCommandQueue()
      - do: write_behind_the_gate()
      - call: clEnqueueCopyBuffer(tested, data, copy, event = &last)
      - do: wait_while_the_gate_opens()
        expect: {copy: fresh}

  - name: an event of another queue
    rule: [execution-model-sync, clFlush]
    steps:
      - call: tested = clCreateCommandQueue()
      - do: write_behind_the_gate()
      - call: clFlush(tested)
      - call: clEnqueueCopyBuffer(queue, data, copy, event_wait_list = written, event = &last)
      - do: wait_while_the_gate_opens()
        expect: {copy: fresh}

  - name: an event in an out-of-order queue
    rule: _out_of_order_execution_of_kernels_and_memory_object_commands
    requires: &offered (device.queue_properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0
    steps:
      - &out_of_order
        call: tested = clCreateCommandQueue(properties = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
      - do: write_behind_the_gate()
      - call: clEnqueueCopyBuffer(tested, data, copy, event_wait_list = written, event = &last)
      - do: wait_while_the_gate_opens()
        expect: {copy: fresh}

  - name: a barrier in an out-of-order queue
    rule: ${BARRIER}
    requires: *offered
    matrix:
      BARRIER, ARGUMENTS:
        barrier: [clEnqueueBarrier, tested]
        barrier without a list: [clEnqueueBarrierWithWaitList, tested]
        barrier with a list: [clEnqueueBarrierWithWaitList, 'tested, event_wait_list = written']
        wait for events: [clEnqueueWaitForEvents, 'tested, event_list = written']
    steps:
      - *out_of_order
      - do: write_behind_the_gate()
      - call: ${BARRIER}(${ARGUMENTS})
      - call: clEnqueueCopyBuffer(tested, data, copy, event = &last)
      - do: wait_while_the_gate_opens()
        expect: {copy: fresh}

  - name: a wait in an in-order queue
    rule: ${WAIT}
    matrix:
      WAIT, ARGUMENTS:
        barrier: [clEnqueueBarrierWithWaitList, 'tested, event_wait_list = gate']
        marker: [clEnqueueMarkerWithWaitList, 'tested, event_wait_list = gate']
        wait for events: [clEnqueueWaitForEvents, 'tested, event_list = gate']
    steps:
      - write: {data: fresh}
        call: tested = clCreateCommandQueue()
      - call: ${WAIT}(${ARGUMENTS})
      - call: clEnqueueCopyBuffer(tested, data, copy, event = &last)
      - do: wait_while_the_gate_opens()
        expect: {copy: fresh}

  - name: without a list, all earlier commands are awaited
    matrix:
      PROPERTIES: {in order: 0, out of order: CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}
      CALL, TYPE:
        old marker: [clEnqueueMarker, CL_COMMAND_MARKER]
        marker: [clEnqueueMarkerWithWaitList, CL_COMMAND_MARKER]
        barrier: [clEnqueueBarrierWithWaitList, CL_COMMAND_BARRIER]
    requires: (device.queue_properties & PROPERTIES) == PROPERTIES
    steps:
      - call: tested = clCreateCommandQueue(properties = PROPERTIES)
      - do: write_behind_the_gate()
      - call: clEnqueueFillBuffer(tested, copy, int(7))
      - call: ${CALL}(tested, event = &last)
      - do: wait_while_the_gate_opens()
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
    rule: clEnqueueMarker
    call: clEnqueueMarker(queue, NULL)
    error: CL_INVALID_VALUE
