description: >-
  A command buffer runs once for each time that it is enqueued, in its place among the queue's other commands.
import: shared.yaml
rule: [clEnqueueCommandBufferKHR, cl_khr_command_buffer]
let:
  # What 0 becomes after i launches with a step of 1.
  AFTER: uint[101] = if(i == 0, 0, advanced(AFTER[i - 1], 1))
buffers:
  x: uint[8] = 0
procedures:
  record(properties, home):
    - do: make_advance(x, 1)
    - call: recording = clCreateCommandBufferKHR(queues = [home], properties = properties)
    - call: clCommandNDRangeKernelKHR(recording, kernel = advance, global_work_size = [8])
    - call: clFinalizeCommandBufferKHR(recording)
cases:
  - name: a hundred times
    steps:
      - do: record(NULL, queue)
      - for: turn in 0..100
        steps:
          - call: clEnqueueCommandBufferKHR(command_buffer = recording)
          - call: clFinish()
      - expect: {x: "AFTER[100]"}

  - name: with no commands
    steps:
      - call: recording = clCreateCommandBufferKHR()
      - do: finalize_and_replay(recording)
      - call: gate = clCreateUserEvent()
      - call: clEnqueueCommandBufferKHR(command_buffer = recording, event_wait_list = [gate], event = &done)
      - call: clFlush()
        check: done.command_execution_status > CL_COMPLETE
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clWaitForEvents(event_list = [done])
        check: done.command_execution_status == CL_COMPLETE

  - name: between ordinary commands
    steps:
      - do: record(NULL, queue)
      - call: gate = clCreateUserEvent()
      - do: make_advance(x, 20)
      - call: clEnqueueNDRangeKernel(kernel = advance, global_work_size = [8], event_wait_list = [gate])
      - call: clEnqueueCommandBufferKHR(command_buffer = recording)
      - call: clEnqueueNDRangeKernel(kernel = advance, global_work_size = [8])
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect: {x: "advanced(advanced(20, 1), 20)"}

  - name: the queue stays in use while commands are recorded
    rule: [_command_buffers, cl_khr_command_buffer]
    steps:
      - do: record(NULL, queue)
      - call: later = clCreateCommandBufferKHR()
      - call: clCommandFillBufferKHR(later, buffer = x, pattern = uint(50), sync_point = &filled)
      - call: clEnqueueNDRangeKernel(kernel = advance, global_work_size = [8])
      - do: replay(recording)
      - call: >-
          clCommandNDRangeKernelKHR(later, kernel = advance, global_work_size = [8], sync_point_wait_list = [filled])
      - call: clFinish()
        expect: {x: "AFTER[2]"}
      - do: finalize_and_replay(later)
        expect: {x: "advanced(50, 1)"}

  - name: again while pending is refused
    requires: not from_revision(8)
    steps:
      - do: record(NULL, queue)
      - call: gate = clCreateUserEvent()
      - call: clEnqueueCommandBufferKHR(command_buffer = recording, event_wait_list = [gate])
      - call: clEnqueueCommandBufferKHR(command_buffer = recording)
        error: CL_INVALID_OPERATION
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect: {x: "AFTER[1]"}

  - name: again behind itself needs no flag
    rule: [simultaneous-use, cl_khr_command_buffer]
    requires: from_revision(8)
    steps:
      - do: record(NULL, queue)
      - call: gate = clCreateUserEvent()
      - call: clEnqueueCommandBufferKHR(command_buffer = recording, event_wait_list = [gate])
      - call: clEnqueueCommandBufferKHR(command_buffer = recording)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect: {x: "AFTER[2]"}

  - name: many times at once with the flag
    rule: [CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR, cl_khr_command_buffer]
    requires: offers_simultaneous_use()
    steps:
      - do: record(SIMULTANEOUS, queue)
      - call: gate = clCreateUserEvent()
      - for: turn in 0..40
        steps:
          - call: clEnqueueCommandBufferKHR(command_buffer = recording, event_wait_list = [gate])
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect: {x: "AFTER[40]"}

  - name: on two queues at once with the flag
    rule: [CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR, cl_khr_command_buffer]
    requires: offers_simultaneous_use()
    steps:
      - do: record(SIMULTANEOUS, queue)
      - call: other = clCreateCommandQueue()
      - call: gate = clCreateUserEvent()
      - call: clEnqueueCommandBufferKHR(command_buffer = recording, event_wait_list = [gate], event = &first)
      - call: >-
          clEnqueueCommandBufferKHR(queues = [other], command_buffer = recording, event_wait_list = [first],
          event = &second)
      - call: clEnqueueCommandBufferKHR(command_buffer = recording, event_wait_list = [second])
      - call: clFlush(other)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect: {x: "AFTER[3]"}

  - name: each thread records and replays its own
    buffers:
      x: uint[8] = i
    steps:
      - for: n in 0..4
        threads: true
        steps:
          - call: home = clCreateCommandQueue()
          - call: own = clCreateBuffer(size = 32)
          - call: recording = clCreateCommandBufferKHR(queues = [home])
          - call: clCommandFillBufferKHR(recording, buffer = own, pattern = uchar(n), sync_point = &filled)
          - call: >-
              clCommandCopyBufferKHR(recording, src_buffer = x, dst_buffer = own, size = 8,
              sync_point_wait_list = [filled])
          - call: clFinalizeCommandBufferKHR(recording)
          - call: clEnqueueCommandBufferKHR(command_buffer = recording)
          - call: clEnqueueReadBuffer(home, own, ptr = &got)
            check: all(result(got)[at] == if(at < 8, if(at == 4, 1, 0), n) for at in 0..32)
