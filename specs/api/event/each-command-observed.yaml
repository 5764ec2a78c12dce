description: The event of any command has profiling times in order, calls back once, and completes after a mere flush.
import: [lib/commands.yaml, lib/delays.yaml]
matrix:
  PROPERTIES: {in-order: 0, out-of-order: CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}
requires: (device.queue_properties & PROPERTIES) == PROPERTIES
timeout: 20s
setup:
  - call: tested = clCreateCommandQueue(properties = PROPERTIES | CL_QUEUE_PROFILING_ENABLE)
  - do: prepare()
functions:
  times(e): "[e.command_queued, e.command_submit, e.command_start, e.command_end]"

cases:
  - name: has times that stay
    rule: clGetEventProfilingInfo
    steps:
      - call: ${BIND}${CALL}(${ARGUMENTS}, event = &done)
      - call: clWaitForEvents(event_list = done)
        let: {at: times(done)}
        check: ["at[0] <= at[1]", "at[1] <= at[2]", "at[2] <= at[3]", "at[3] - at[0] < 60000000000"]
      - do: arrived(first)
      - call: clEnqueueBarrierWithWaitList(tested, event_wait_list = done, event = &last)
      - call: clFinish(tested)
        check: [times(done) == at, "opencl < 2.0 || done.command_complete >= at[3]"]

  - name: is timed between its neighbours
    rule: clGetEventProfilingInfo
    buffers: {spare: "int[1024]"}
    steps:
      - call: gate = clCreateUserEvent()
      - call: clEnqueueFillBuffer(tested, spare, int(1), event_wait_list = gate, event = &before)
      - call: ${BIND}${CALL}(${ARGUMENTS}, event_wait_list = before, event = &done)
      - call: clEnqueueFillBuffer(tested, spare, int(2), event_wait_list = done, event = &after)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clFinish(tested)
        check:
          - before.command_queued <= done.command_queued && done.command_queued <= after.command_queued
          - done.command_queued <= done.command_submit && done.command_submit <= done.command_start
          - before.command_end <= done.command_start && done.command_end <= after.command_start

  - name: has no times while it waits
    rule: clGetEventProfilingInfo
    matrix:
      QUERY: [QUEUED, SUBMIT, START, END]
    where: PROPERTIES == 0 && ("${QUERY}" == "END" || "${CALL}" == "clEnqueueCopyBuffer")
    steps:
      - call: gate = clCreateUserEvent()
      - call: ${BIND}${CALL}(${ARGUMENTS}, event_wait_list = gate, event = &done)
      - call: clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_${QUERY})
        error: CL_PROFILING_INFO_NOT_AVAILABLE
      - call: clSetUserEventStatus(gate, CL_COMPLETE)

  - name: calls back when it is complete
    rule: clSetEventCallback
    steps:
      - call: gate = clCreateUserEvent()
      - call: ${BIND}${CALL}(${ARGUMENTS}, event_wait_list = gate, event = &done)
      - call: clSetEventCallback(done, CL_COMPLETE, &told)
      - do: linger()
        check: told.count == 0
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clFlush(tested)
        wait: told.count > 0
      - do: arrived(first)
      - call: clFinish(tested)
        check: [told.count == 1, told.object == done, told.status == CL_COMPLETE]

  - name: completes after a flush
    rule: clFlush
    steps:
      - for: turn in 0..2
        carry: [origin, target]
        steps:
          - call: ${BIND}${CALL}(${ARGUMENTS}, event = &done)
          - call: clFlush(tested)
            wait: done.command_execution_status == CL_COMPLETE
          - call: clWaitForEvents(event_list = done)
          - do: arrived([first, second][turn])
          - when: turn == 0
            do: reload(second)
