description: A complete command of a profiling queue has times that follow its life in order. No other event has any.
rule: clGetEventProfilingInfo
requires: opencl >= 1.2
timeout: 30s
buffers:
  data: int[1 << 18] = 1
  copy: int[1 << 18]
setup:
  - call: timed = clCreateCommandQueue(properties = CL_QUEUE_PROFILING_ENABLE)

cases:
  - name: times are in order
    rule: event-profiling-info-table
    matrix:
      COMMAND:
        read: clEnqueueReadBuffer(timed, data, event = &done)
        copy: clEnqueueCopyBuffer(timed, data, copy, event = &done)
        fill: clEnqueueFillBuffer(timed, data, int(7), event = &done)
        map: clEnqueueMapBuffer(timed, data, event = &done)
        migrate: clEnqueueMigrateMemObjects(timed, mem_objects = data, event = &done)
        marker: clEnqueueMarkerWithWaitList(timed, event = &done)
        barrier: clEnqueueBarrierWithWaitList(timed, event = &done)
    steps:
      - call: ${COMMAND}
      - call: clFinish(timed)
        check: &in_order
          - done.command_queued <= done.command_submit
          - done.command_submit <= done.command_start
          - done.command_start <= done.command_end

  - name: an image command's times are in order
    rule: event-profiling-info-table
    images:
      picture: uchar4[64][64] with CL_RGBA, CL_UNSIGNED_INT8
    steps:
      - call: clEnqueueFillImage(timed, picture, uint4(7), event = &done)
      - call: clFinish(timed)
        check: *in_order

  - name: an SVM command's times are in order
    rule: event-profiling-info-table
    svm: {shared: "int[4096]"}
    steps:
      - call: clEnqueueSVMMemFill(timed, shared, int(7), event = &done)
      - call: clFinish(timed)
        check: *in_order

  - name: time passes, and commands follow each other
    rule: event-profiling-info-table
    steps:
      - &first
        call: clEnqueueCopyBuffer(timed, data, copy, event = &done)
      - for: turn in 0..20
        steps:
          - call: clEnqueueCopyBuffer(timed, copy, data)
      - call: clEnqueueCopyBuffer(timed, data, copy, event = &last)
      - call: clFinish(timed)
        check:
          - done.command_queued <= last.command_queued
          - done.command_end <= last.command_start
          - done.command_start < last.command_end
          # The unit is the nanosecond, and this took less than the case's time limit.
          - last.command_end - done.command_start < 30000000000

  - name: a command is queued at once, but starts after its wait
    rule: [CL_PROFILING_COMMAND_QUEUED, CL_PROFILING_COMMAND_START]
    steps:
      - call: gate = clCreateUserEvent()
      - call: side = clCreateCommandQueue(properties = CL_QUEUE_PROFILING_ENABLE)
      - call: clEnqueueFillBuffer(timed, copy, int(7), event_wait_list = gate, event = &held)
      - call: clEnqueueReadBuffer(side, data)
      - call: clEnqueueReadBuffer(side, data, event = &meanwhile)
      - call: clEnqueueReadBuffer(side, data)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clFinish(timed)
        check:
          - held.command_queued < meanwhile.command_end
          - meanwhile.command_start < held.command_start

  - name: a command completes no sooner than it ends
    rule: CL_PROFILING_COMMAND_COMPLETE
    requires: opencl >= 2.0
    steps:
      - *first
      - call: clFinish(timed)
        check: done.command_complete >= done.command_end

  - name: size of the answer
    rule: ["${QUERY}", clGetEventProfilingInfo]
    matrix:
      QUERY:
        - CL_PROFILING_COMMAND_QUEUED
        - CL_PROFILING_COMMAND_SUBMIT
        - CL_PROFILING_COMMAND_START
        - CL_PROFILING_COMMAND_END
    steps:
      - *first
      - call: clFinish(timed)
      - call: clGetEventProfilingInfo(done, QUERY, 64, param_value_size_ret = &size)
        check: size == 8
      - call: clGetEventProfilingInfo(done, QUERY, 7)
        error: CL_INVALID_VALUE

  - name: an unknown query
    steps:
      - *first
      - call: clFinish(timed)
      - call: clGetEventProfilingInfo(done, CL_DEVICE_TYPE, 64)
        error: CL_INVALID_VALUE

  - name: a queue without profiling
    steps:
      - call: untimed = clCreateCommandQueue()
      - call: clEnqueueCopyBuffer(untimed, data, copy, event = &done)
      - call: clFinish(untimed)
      - &unavailable
        call: clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_END)
        error: CL_PROFILING_INFO_NOT_AVAILABLE

  - name: a command that is not complete
    steps:
      - call: gate = clCreateUserEvent()
      - call: clEnqueueCopyBuffer(timed, data, copy, event_wait_list = gate, event = &done)
      - *unavailable
      - call: clSetUserEventStatus(gate, CL_COMPLETE)

  - name: a user event
    steps:
      - call: done = clCreateUserEvent()
      - call: clSetUserEventStatus(done, CL_COMPLETE)
      - *unavailable

  - name: no event
    call: clGetEventProfilingInfo(NULL, CL_PROFILING_COMMAND_END)
    error: CL_INVALID_EVENT
