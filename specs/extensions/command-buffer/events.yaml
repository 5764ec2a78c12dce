description: The event of a replay stands for all of its commands, on the queue that it was really given to.
import: shared.yaml
rule: [clEnqueueCommandBufferKHR, cl_khr_command_buffer]
buffers:
  x: uint[8] = i
  y: uint[8] = 0
procedures:
  record(on):
    - call: recording = clCreateCommandBufferKHR(queues = [on])
    - call: clCommandCopyBufferKHR(recording, src_buffer = x, dst_buffer = y, size = 16)
    - call: clCommandFillBufferKHR(recording, buffer = y, pattern = uint(9), offset = 16)
    - call: clFinalizeCommandBufferKHR(recording)
  expect_replayed():
    - expect: {y: "if(i < 4, x[i], 9)"}
  expect_times(event):
    - call: queued = clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_QUEUED)
    - call: submitted = clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_SUBMIT)
    - call: started = clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START)
    - call: ended = clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END)
      check: [queued > 0, queued <= submitted, submitted <= started, started <= ended]
cases:
  - name: its queries
    rule: [CL_COMMAND_COMMAND_BUFFER_KHR, cl_khr_command_buffer]
    steps:
      - do: record(queue)
      - call: clEnqueueCommandBufferKHR(command_buffer = recording, event = &done)
      - call: clWaitForEvents(event_list = [done])
        check:
          - done.command_type == CL_COMMAND_COMMAND_BUFFER_KHR
          - done.command_queue == queue
          - done.context == context
          - done.command_execution_status == CL_COMPLETE

  - name: no command starts before the wait list ends
    matrix: &either-order
      PROPERTIES: {in-order: 0, out-of-order: CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}
    requires: PROPERTIES == 0 || offers_out_of_order()
    steps:
      - call: home = clCreateCommandQueue(properties = PROPERTIES)
      - do: record(home)
      - call: open = clCreateUserEvent()
      - call: gate = clCreateUserEvent()
      - call: clEnqueueCommandBufferKHR(command_buffer = recording, event_wait_list = [open, gate], event = &done)
      - call: clFlush(home)
      - call: clSetUserEventStatus(open, CL_COMPLETE)
      - write: {x: 50 + i, y: 1}
        expect: {y: 1}
        check: done.command_execution_status > CL_RUNNING
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clWaitForEvents(event_list = [done])
      - do: expect_replayed()

  - name: another queue waits for it
    matrix: *either-order
    requires: PROPERTIES == 0 || offers_out_of_order()
    steps:
      - call: home = clCreateCommandQueue(properties = PROPERTIES)
      - do: record(home)
      - call: gate = clCreateUserEvent()
      - call: clEnqueueCommandBufferKHR(command_buffer = recording, event_wait_list = [gate], event = &done)
      - call: clFlush(home)
      - call: clEnqueueCopyBuffer(src_buffer = y, dst_buffer = x, event_wait_list = [done])
      - call: clFlush()
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect: {x: "if(i < 4, i, 9)"}

  - name: the barriers of an out-of-order queue hold for it
    requires: offers_out_of_order()
    steps:
      - call: home = clCreateCommandQueue(properties = OUT_OF_ORDER)
      - do: record(home)
      - call: gate = clCreateUserEvent()
      - call: clEnqueueFillBuffer(home, x, pattern = uint(5), event_wait_list = [gate])
      - call: clEnqueueBarrierWithWaitList(home)
      - call: clEnqueueCommandBufferKHR(command_buffer = recording)
      - call: clEnqueueBarrierWithWaitList(home)
      - call: clEnqueueCopyBuffer(home, y, x)
      - call: clFlush(home)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clFinish(home)
        expect: {x: "if(i < 4, 5, 9)"}

  - name: a callback
    steps:
      - do: record(queue)
      - call: gate = clCreateUserEvent()
      - call: clEnqueueCommandBufferKHR(command_buffer = recording, event_wait_list = [gate], event = &done)
      - call: clSetEventCallback(done, CL_COMPLETE, &told)
      - call: clFlush()
        check: told.count == 0
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        wait: told.count == 1
        check: [told.status == CL_COMPLETE, told.object == done]
      - do: expect_replayed()

  - name: each replay has its own times
    rule: [clGetEventProfilingInfo, cl_khr_command_buffer]
    steps:
      - call: home = clCreateCommandQueue(properties = CL_QUEUE_PROFILING_ENABLE)
      - do: record(home)
      - call: clEnqueueCommandBufferKHR(command_buffer = recording, event = &first)
      - call: clFinish(home)
      - do: expect_times(first)
        let: {first_ended: ended}
      - call: clEnqueueCommandBufferKHR(command_buffer = recording, event = &second)
      - call: clFinish(home)
      - do: expect_times(second)
        check: started >= first_ended
      - do: expect_times(first)
        check: ended == first_ended

  - name: no times without profiling
    rule: [clGetEventProfilingInfo, cl_khr_command_buffer]
    steps:
      - do: record(queue)
      - call: clEnqueueCommandBufferKHR(command_buffer = recording, event = &done)
      - call: clFinish()
      - call: clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_END)
        error: CL_PROFILING_INFO_NOT_AVAILABLE

  - name: a substituted queue takes the replay
    matrix: *either-order
    requires: PROPERTIES == 0 || offers_out_of_order()
    steps:
      - call: home = clCreateCommandQueue(properties = PROPERTIES)
      - call: other = clCreateCommandQueue(properties = PROPERTIES)
      - do: record(home)
      - call: gate = clCreateUserEvent()
      - call: clEnqueueFillBuffer(other, x, pattern = uint(5), event_wait_list = [gate])
      - call: clEnqueueBarrierWithWaitList(other)
      - call: clEnqueueCommandBufferKHR(queues = [other], command_buffer = recording, event = &done)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        check: done.command_queue == other
      - call: clFinish(other)
        expect: {y: "if(i < 4, 5, 9)"}

  - name: the next replay is on the recorded queue again
    steps:
      - call: other = clCreateCommandQueue()
      - do: record(queue)
      - call: clEnqueueCommandBufferKHR(queues = [other], command_buffer = recording)
      - call: clFinish(other)
      # A replay that stayed on the other queue would now be held up.
      - call: gate = clCreateUserEvent()
      - call: clEnqueueBarrierWithWaitList(other, event_wait_list = [gate])
      - write: {x: 70 + i}
        call: clEnqueueCommandBufferKHR(command_buffer = recording, event = &again)
        check: again.command_queue == queue
      - do: expect_replayed()
      - call: clSetUserEventStatus(gate, CL_COMPLETE)

  - name: a substituted queue may add profiling
    requires: from_revision(7)
    steps:
      - call: other = clCreateCommandQueue(properties = CL_QUEUE_PROFILING_ENABLE)
      - do: record(queue)
      - call: clEnqueueCommandBufferKHR(queues = [other], command_buffer = recording, event = &done)
      - call: clFinish(other)
      - do: expect_replayed()
      - do: expect_times(done)

  - name: a substituted queue keeps the recorded order
    rule: [_command_buffers, cl_khr_command_buffer]
    requires: from_revision(7) && offers_out_of_order()
    buffers:
      x: uint[601] = i + 1
    steps:
      - call: other = clCreateCommandQueue(properties = OUT_OF_ORDER)
      - call: recording = clCreateCommandBufferKHR()
      - for: n in 0..600
        steps:
          - call: >-
              clCommandCopyBufferKHR(recording, src_buffer = x, dst_buffer = x, src_offset = 4 * n, dst_offset = 4 * n +
              4, size = 4)
      - call: clFinalizeCommandBufferKHR(recording)
      - call: clEnqueueCommandBufferKHR(queues = [other], command_buffer = recording)
      - call: clFinish(other)
        expect: {x: 1}
