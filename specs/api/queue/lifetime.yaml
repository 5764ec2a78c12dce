description: A queue counts its references, and flushing, finishing or releasing it sets its commands going.
rule: ${CALL}
cases:
  - name: references are counted
    rule: [clRetainCommandQueue, clReleaseCommandQueue]
    steps:
      - call: made = clCreateCommandQueue()
      - call: clRetainCommandQueue(made)
      - call: clRetainCommandQueue(made)
        check: made.reference_count == 3
      - call: clReleaseCommandQueue(made)
        check: made.reference_count == 2

  - name: commands complete after
    matrix:
      CALL: [clFlush, clReleaseCommandQueue]
    host:
      sent: int[64] = 5 * i
    buffers:
      data: int[64]
    steps:
      - call: made = clCreateCommandQueue()
      - call: clEnqueueWriteBuffer(made, data, CL_FALSE, ptr = sent, event = &written)
      - call: ${CALL}(made)
        wait: written.command_execution_status == CL_COMPLETE
      # Before OpenCL 3.1, seeing the status does not make the data visible to another queue.
      - call: clWaitForEvents(event_list = written)
        expect:
          data: 5 * i

  - name: clFinish waits for a long kernel
    rule: clFinish
    source: |
      kernel void churn(global uint *state) {
        uint value = *state;
        for (int turn = 0; turn < 30000; turn++) value = value * 1664525u + 1013904223u;
        *state = value;
      }
    buffers:
      state: uint[1] = 1
    steps:
      - call: churn = clCreateKernel(kernel_name = "churn")
      - call: clSetKernelArg(churn, 0, arg_value = state)
      - call: clEnqueueTask(queue, churn)
      - call: clEnqueueTask(queue, churn, event = &last)
      - call: clFinish()
        check: last.command_execution_status == CL_COMPLETE

  - name: an idle queue can be flushed and finished
    rule: [clFlush, clFinish]
    steps:
      - call: clFlush()
      - call: clFinish()

  - name: a NULL queue
    matrix:
      CALL: [clRetainCommandQueue, clReleaseCommandQueue, clFlush, clFinish]
    call: ${CALL}(NULL)
    error: CL_INVALID_COMMAND_QUEUE
