description: Hundreds or thousands of events, commands, callbacks and references are all kept track of.
import: lib/delays.yaml
requires: opencl >= 1.2
timeout: 30s
buffers:
  data: int[300] = 0
setup:
  - call: gate = clCreateUserEvent()
procedures:
  # Binds `events`, of which all but the one at `place` are complete.
  list(size, place):
    - call: over = clCreateUserEvent()
    - call: clSetUserEventStatus(over, CL_COMPLETE)
      let: {events: "[if(n == place, gate, over) for n in 0..size]"}

cases:
  - name: the last of a long wait list holds a command back
    rule: ${CALL}
    matrix:
      CALL, ARGUMENTS:
        fill: [clEnqueueFillBuffer, "queue, data, int(7)"]
        read: [clEnqueueReadBuffer, "queue, data, CL_FALSE"]
        marker: [clEnqueueMarkerWithWaitList, queue]
        barrier: [clEnqueueBarrierWithWaitList, queue]
      SIZE: [65, 256, 1025]
    steps:
      - do: list(SIZE, SIZE - 1)
      - call: ${CALL}(${ARGUMENTS}, event_wait_list = events, event = &done)
      - do: linger()
        check: done.command_execution_status > CL_RUNNING
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clWaitForEvents(event_list = done)

  - name: a command waits for hundreds of open events
    rule: clEnqueueMarkerWithWaitList
    steps:
      - let: {gates: "[]"}
      - for: n in 0..300
        carry: [gates]
        steps:
          - call: another = clCreateUserEvent()
            let: {gates: "concat(gates, [another])"}
      - call: clEnqueueMarkerWithWaitList(event_wait_list = gates, event = &done)
      - for: n in 0..299
        steps:
          - call: clSetUserEventStatus(gates[n], CL_COMPLETE)
      - do: linger()
        check: done.command_execution_status > CL_RUNNING
      - call: clSetUserEventStatus(gates[299], CL_COMPLETE)
      - call: clWaitForEvents(event_list = done)

  - name: the host waits for the last of a long list
    rule: clWaitForEvents
    steps:
      - call: clEnqueueFillBuffer(queue, data, int(7), event = &over)
      - call: clFinish()
      - do: delay(queue)
      - call: clEnqueueFillBuffer(queue, data, int(8), event = &done)
      - call: clWaitForEvents(event_list = [if(n == 1024, done, over) for n in 0..1025])
        check: done.command_execution_status == CL_COMPLETE

  - name: thousands of commands wait in a queue
    rule: clFinish
    matrix:
      PROPERTIES: {in-order: 0, out-of-order: CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}
    requires: (device.queue_properties & PROPERTIES) == PROPERTIES
    buffers:
      data: int[1100] = 0
    steps:
      - call: tested = clCreateCommandQueue(properties = PROPERTIES)
      - call: clEnqueueBarrierWithWaitList(tested, event_wait_list = gate)
      - for: n in 0..1100
        steps:
          - call: clEnqueueFillBuffer(tested, data, int(n + 1), offset = 4 * n, size = 4)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clFinish(tested)
        expect: {data: i + 1}

  - name: a long chain passes between two queues
    rule: clFlush
    steps:
      - call: side = clCreateCommandQueue()
      - write: {"data[0]": 7}
        call: clFinish()
        let: {link: gate}
      - for: n in 1..300
        carry: [link]
        steps:
          - call: >-
              clEnqueueCopyBuffer([queue, side][n % 2], data, data, 4 * (n - 1), 4 * n, 4,
              event_wait_list = link, event = &copied)
            let: {link: copied}
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clFlush()
      - call: clWaitForEvents(event_list = link)
        expect: {data: 7}

  - name: hundreds of callbacks on one event
    rule: clSetEventCallback
    steps:
      - call: clEnqueueFillBuffer(queue, data, int(7), event_wait_list = gate, event = &done)
        let: {all_told: "[]"}
      - for: n in 0..300
        carry: [all_told]
        steps:
          - call: clSetEventCallback(done, CL_COMPLETE, &told)
            let: {all_told: "concat(all_told, [told])"}
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clFinish()
        wait: all(each.count == 1 for each in all_told)

  - name: references
    rule: [clRetainEvent, clReleaseEvent]
    steps:
      - for: n in 0..256
        steps:
          - call: clRetainEvent(gate)
      - call: clReleaseEvent(gate)
        check: gate.reference_count == 256
