description: A callback may make any call that does not block, also on its own event, and comes just once.
requires: opencl >= 1.2
rule: clSetEventCallback
timeout: 20s
matrix:
  LATE: {beforehand: "false", afterwards: "true"}
buffers:
  data: int[4] = 0
  copy: int[4] = 0
setup:
  - call: gate = clCreateUserEvent()
  - call: side = clCreateCommandQueue()
  - call: clEnqueueFillBuffer(queue, data, int(7), event_wait_list = gate, event = &done)
  - when: LATE
    do: finish()
procedures:
  finish():
    - call: clSetUserEventStatus(gate, CL_COMPLETE)
    - call: clFinish()
  await(told):
    - when: not LATE
      do: finish()
    - wait: told.count == 1

cases:
  - name: it queries its event
    steps:
      - call: clSetEventCallback(done, CL_COMPLETE, &told)
        callback:
          - check: [done.command_execution_status == CL_COMPLETE, done.command_type == CL_COMMAND_FILL_BUFFER]
      - do: await(told)

  - name: it releases its event
    steps:
      - call: clSetEventCallback(done, CL_COMPLETE, &told)
        callback:
          - call: clReleaseEvent(done)
      - do: await(told)
        expect: {data: 7}

  - name: it releases the command's buffer
    steps:
      - call: clSetMemObjectDestructorCallback(data, &destroyed)
      - call: clSetEventCallback(done, CL_COMPLETE, &told)
        callback:
          - call: clReleaseMemObject(data)
      - do: await(told)
      - call: clReleaseEvent(done)
        wait: destroyed.count == 1

  - name: it enqueues a command
    matrix:
      ON: {same-queue: queue, other-queue: side}
    steps:
      - call: clSetEventCallback(done, CL_COMPLETE, &told)
        callback:
          - call: clEnqueueCopyBuffer(ON, data, copy, event_wait_list = done)
      - do: await(told)
      - call: clFinish(ON)
        expect: {copy: 7}

  - name: it lets another command go
    steps:
      - call: next = clCreateUserEvent()
      - call: clEnqueueCopyBuffer(side, data, copy, event_wait_list = next)
      - call: clSetEventCallback(done, CL_COMPLETE, &told)
        callback:
          - call: clSetUserEventStatus(next, CL_COMPLETE)
      - do: await(told)
      - call: clFinish(side)
        expect: {copy: 7}

  - name: it is not called again when its event is used again
    steps:
      - call: clSetEventCallback(done, CL_COMPLETE, &told)
      - do: await(told)
      - call: clEnqueueCopyBuffer(side, data, copy, event_wait_list = done)
      - call: clWaitForEvents(event_list = done)
      - call: clFinish(side)
      - call: clReleaseEvent(done)
      - call: clEnqueueCopyBuffer(queue, data, copy, event = &heir)
      - call: clFinish()
        check: told.count == 1

  - name: one for each status
    steps:
      - call: clSetEventCallback(done, CL_COMPLETE, &complete)
      - call: clSetEventCallback(done, CL_SUBMITTED, &submitted)
      - call: clSetEventCallback(done, CL_RUNNING, &running)
      - do: await(complete)
        wait: submitted.count == 1 && running.count == 1
