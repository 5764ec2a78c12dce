description: >-
  After clFlush, or a call that implies it, commands complete with no further help. A flush does not wait for them.
rule: clFlush
requires: opencl >= 1.1
timeout: 20s
buffers:
  data: int[1024] = random()
host:
  got: int[1024]
setup:
  - call: side = clCreateCommandQueue()

cases:
  - name: commands complete
    rule: [clFlush, "${FLUSH}"]
    matrix:
      FLUSH, ARGUMENTS:
        flush: [clFlush, side]
        release: [clReleaseCommandQueue, side]
        blocking read: [clEnqueueReadBuffer, 'side, data']
    steps:
      - call: clEnqueueReadBuffer(side, data, CL_FALSE, ptr = got, event = &done)
      - call: ${FLUSH}(${ARGUMENTS})
        wait: done.command_execution_status == CL_COMPLETE
      - call: clWaitForEvents(event_list = done)
        expect: {got: data}

  - name: a command that is held back completes later
    steps:
      - call: gate = clCreateUserEvent()
      - call: clEnqueueReadBuffer(side, data, CL_FALSE, ptr = got, event_wait_list = gate, event = &done)
      - call: clFlush(side)
        check: done.command_execution_status > CL_RUNNING
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        wait: done.command_execution_status == CL_COMPLETE

  - name: an empty queue
    rule: [clFlush, clFinish]
    steps:
      - call: clFlush(side)
      - call: clFinish(side)
      - call: clEnqueueReadBuffer(side, data, ptr = got)
        expect: {got: data}

  - name: no queue
    rule: ${CALL}
    matrix:
      CALL: [clFlush, clFinish, clEnqueueBarrier, clEnqueueMarker]
    call: ${CALL}(NULL)
    error: CL_INVALID_COMMAND_QUEUE

  - name: no queue to wait in
    rule: clEnqueueWaitForEvents
    steps:
      - call: clEnqueueReadBuffer(side, data, event = &done)
      - call: clEnqueueWaitForEvents(NULL, event_list = done)
        error: CL_INVALID_COMMAND_QUEUE
