description: >-
  clFinish waits for all that its own thread has enqueued, while other threads enqueue on that queue and finish it too.
rule: [clFinish, _multiple_host_threads]
matrix:
  PROPERTIES: {in-order: 0, out-of-order: CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}
requires: [opencl >= 1.2, (device.queue_properties & PROPERTIES) == PROPERTIES]
timeout: 30s
steps:
  - call: tested = clCreateCommandQueue(properties = PROPERTIES)
  - for: thread in 0..4
    threads: true
    steps:
      - call: own = clCreateBuffer(size = 16384)
      - for: turn in 0..300
        steps:
          - call: clEnqueueFillBuffer(tested, own, int(turn), event = &filled)
          - call: clFinish(tested)
            check: filled.command_execution_status == CL_COMPLETE
          - call: clReleaseEvent(filled)
