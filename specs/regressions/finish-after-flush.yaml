description: >-
  A call that waits returns only when every earlier command is complete, including those that a flush has already
  submitted.
rule: clFinish
requires: opencl >= 1.2
buffers:
  data: int[1 << 16] = i
  copy: int[1 << 16]
# Returning early is a race, so each case tries many times.
let: {attempts: 50}

cases:
  - name: a kernel
    source: kernel void idle() {}
    steps:
      - call: idler = clCreateKernel(program, "idle")
      - for: attempt in 0..attempts
        steps:
          - call: clEnqueueNDRangeKernel(queue, idler, 1, NULL, [1024], NULL, event = &done)
          - call: clFlush()
          - call: clFinish()
            check: done.command_execution_status == CL_COMPLETE

  - name: a transfer
    rule: ${WAIT}
    matrix:
      WAIT, ARGUMENTS, SINCE:
        finish: [clFinish, queue, 1.0]
        wait: [clWaitForEvents, event_list = done, 1.0]
        blocking-read: [clEnqueueReadBuffer, "queue, copy, size = 4", 1.0]
        # Before 2.2, a blocking write need only have copied the host's data.
        blocking-write: [clEnqueueWriteBuffer, "queue, copy, ptr = int(0)", 2.2]
    requires: opencl >= SINCE
    steps:
      - for: attempt in 0..attempts
        steps:
          - call: clEnqueueCopyBuffer(queue, data, copy, event = &done)
          - call: clFlush()
          - call: ${WAIT}(${ARGUMENTS})
            check: done.command_execution_status == CL_COMPLETE

  - name: some commands flushed and some not
    matrix:
      PROPERTIES: {in-order: 0, out-of-order: CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}
    requires: (device.queue_properties & PROPERTIES) == PROPERTIES
    buffers: {small: "int[1]"}
    steps:
      - call: tested = clCreateCommandQueue(properties = PROPERTIES)
      - for: attempt in 0..attempts
        steps:
          - call: clEnqueueCopyBuffer(tested, data, copy, event = &flushed)
          - call: clFlush(tested)
          - call: clEnqueueFillBuffer(tested, small, int(7), event = &queued)
          - call: clFinish(tested)
            check:
              - flushed.command_execution_status == CL_COMPLETE
              - queued.command_execution_status == CL_COMPLETE

  - name: a command that another thread lets go
    timeout: 30s
    steps:
      - call: gate = clCreateUserEvent()
      - call: side = clCreateCommandQueue()
      - call: clEnqueueFillBuffer(queue, copy, int(7), event_wait_list = gate, event = &done)
      - for: role in ["waiter", "opener"]
        threads: true
        steps:
          - when: role == "waiter"
            call: clFlush()
          - when: role == "waiter"
            call: clFinish()
            check: done.command_execution_status == CL_COMPLETE
          - when: role == "opener"
            for: trip in 0..attempts
            steps:
              - call: clEnqueueReadBuffer(side, data)
          - when: role == "opener"
            call: clSetUserEventStatus(gate, CL_COMPLETE)
