description: A queue goes on after barriers, finishes and releases, and does not wait for what is not its business.
import: ../event/lib/delays.yaml
requires: [opencl >= 1.2, (device.queue_properties & PROPERTIES) == PROPERTIES]
timeout: 20s
matrix:
  PROPERTIES:
    in-order: 0
    out-of-order: CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
    timed-out-of-order: CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE
buffers:
  data: int[4] = 0
  copy: int[4] = 0
  spare: int[4] = 0
setup:
  - call: tested = clCreateCommandQueue(properties = PROPERTIES)
  - call: clFinish()

cases:
  - name: every barrier holds back all later commands
    rule: clEnqueueBarrierWithWaitList
    steps:
      - for: turn in 1..4
        steps:
          - call: gate = clCreateUserEvent()
          - call: clEnqueueFillBuffer(tested, data, int(turn), event_wait_list = gate)
          - call: clEnqueueFillBuffer(tested, spare, int(turn))
          - call: clEnqueueBarrierWithWaitList(tested)
          - call: clEnqueueFillBuffer(tested, spare, int(-turn), event = &next)
          - call: clEnqueueCopyBuffer(tested, data, copy, event = &last)
          - do: linger()
            check: [next.command_execution_status > CL_RUNNING, last.command_execution_status > CL_RUNNING]
          - call: clSetUserEventStatus(gate, CL_COMPLETE)
          - call: clFinish(tested)
            expect: {copy: turn, spare: -turn}

  - name: a barrier holds back a command with a list
    rule: clEnqueueBarrierWithWaitList
    matrix:
      NEXT: {fill: 'clEnqueueFillBuffer(tested, spare, int(1), ', barrier: 'clEnqueueBarrierWithWaitList(tested, '}
    steps:
      - call: clEnqueueMarkerWithWaitList(tested, event = &over)
      - call: clFinish(tested)
      - call: gate = clCreateUserEvent()
      - call: clEnqueueBarrierWithWaitList(tested, event_wait_list = gate)
      - call: ${NEXT}event_wait_list = over, event = &next)
      - call: clEnqueueFillBuffer(tested, data, int(1), event = &last)
      - do: linger()
        check: [next.command_execution_status > CL_RUNNING, last.command_execution_status > CL_RUNNING]
      - call: clSetUserEventStatus(gate, CL_COMPLETE)

  - name: a second marker also waits for everything
    rule: clEnqueueMarkerWithWaitList
    steps:
      - call: clEnqueueFillBuffer(tested, spare, int(1), event = &over)
      - call: gate = clCreateUserEvent()
      - call: clEnqueueFillBuffer(tested, data, int(1), event_wait_list = gate)
      - call: clEnqueueMarkerWithWaitList(tested, event_wait_list = over)
      - call: clEnqueueMarkerWithWaitList(tested, event = &next)
      - call: clEnqueueMarkerWithWaitList(tested, event = &last)
      - do: linger()
        check: [next.command_execution_status > CL_RUNNING, last.command_execution_status > CL_RUNNING]
      - call: clSetUserEventStatus(gate, CL_COMPLETE)

  - name: every finish waits for every command
    rule: clFinish
    steps:
      - call: side = clCreateCommandQueue()
      - for: turn in 1..4
        steps:
          - call: clEnqueueFillBuffer(side, data, int(turn), event = &filled)
          - call: clFlush(side)
          - call: clEnqueueCopyBuffer(tested, data, copy, event_wait_list = filled, event = &first)
          - call: clEnqueueFillBuffer(tested, spare, int(turn), event = &last)
          - call: clFinish(tested)
            check: [first.command_execution_status == CL_COMPLETE, last.command_execution_status == CL_COMPLETE]
          - call: clFinish(tested)
            expect: {copy: turn, spare: turn}

  - name: a finish waits for a slow command that is not the last
    rule: clFinish
    steps:
      - do: delay(tested)
      - call: clEnqueueFillBuffer(tested, spare, int(1))
      - call: clFinish(tested)
        check: busy.command_execution_status == CL_COMPLETE

  - name: a finish does not wait for another queue
    rule: clFinish
    steps:
      - call: gate = clCreateUserEvent()
      - call: clEnqueueFillBuffer(queue, data, int(1), event_wait_list = gate)
      - call: clEnqueueFillBuffer(tested, spare, int(2))
      - call: clFinish(tested)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect: {data: 1, spare: 2}

  - name: a wait for an event does not wait for later commands
    rule: clWaitForEvents
    steps:
      - call: gate = clCreateUserEvent()
      - call: clEnqueueFillBuffer(tested, spare, int(2), event = &first)
      - call: clEnqueueFillBuffer(tested, data, int(1), event_wait_list = gate, event = &last)
      - call: clWaitForEvents(event_list = first)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clWaitForEvents(event_list = last)
        expect: {data: 1, spare: 2}

  - name: user events are set in another order
    rule: clSetUserEventStatus
    steps:
      - call: gate = clCreateUserEvent()
      - call: other_gate = clCreateUserEvent()
      - call: clEnqueueFillBuffer(tested, data, int(1), event_wait_list = gate, event = &first)
      - call: clEnqueueCopyBuffer(tested, data, copy, event_wait_list = [other_gate, first], event = &last)
      - call: clSetUserEventStatus(other_gate, CL_COMPLETE)
      - do: linger()
        check: last.command_execution_status > CL_RUNNING
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clWaitForEvents(event_list = last)
        expect: {copy: 1}

  - name: a release that is not the last leaves it working
    rule: clReleaseCommandQueue
    steps:
      - call: clRetainCommandQueue(tested)
      - call: clEnqueueFillBuffer(tested, data, int(1), event = &first)
      - call: clReleaseCommandQueue(tested)
        wait: first.command_execution_status == CL_COMPLETE
      - call: clEnqueueCopyBuffer(tested, data, copy, event_wait_list = first)
      - call: clFinish(tested)
        expect: {copy: 1}
        check: tested.properties == PROPERTIES

  - name: its events outlive it
    rule: [clReleaseCommandQueue, clGetEventInfo]
    steps:
      - call: clEnqueueFillBuffer(tested, data, int(1), event = &first)
      - call: clFinish(tested)
      - call: clReleaseCommandQueue(tested)
      - call: heir = clCreateCommandQueue()
        check: [first.command_execution_status == CL_COMPLETE, first.context == context, heir.properties == 0]
      - when: (PROPERTIES & CL_QUEUE_PROFILING_ENABLE) != 0
        check: first.command_queued <= first.command_end
      - call: clEnqueueCopyBuffer(heir, data, copy, event_wait_list = first)
      - call: clWaitForEvents(event_list = first)
      - call: clFinish(heir)
        expect: {copy: 1}

  - name: one event lets dozens of queues go
    rule: clCreateCommandQueue
    buffers: {data: "int[40] = 0"}
    steps:
      - call: gate = clCreateUserEvent()
        let: {queues: "[]"}
      - for: n in 0..40
        carry: [queues]
        steps:
          - call: made = clCreateCommandQueue(properties = PROPERTIES)
            let: {queues: "concat(queues, [made])"}
          - call: own = clCreateBuffer(size = 4)
          - call: clEnqueueFillBuffer(made, own, int(n + 1), event_wait_list = gate, event = &filled)
          - call: clEnqueueCopyBuffer(queue, own, data, 0, 4 * n, 4, event_wait_list = filled)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - for: each in queues
        steps:
          - call: clFlush(each)
      - expect: {data: i + 1}
