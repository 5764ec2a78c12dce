description: >-
  Both ways of launching a kernel wait for their events, and refuse bad objects, missing arguments and bad wait lists.
rule: ${LAUNCH}
matrix:
  LAUNCH, RANGE:
    range: [clEnqueueNDRangeKernel, 'global_work_size = [1],']
    task: [clEnqueueTask, '']
source: kernel void add(global int *sum, int amount) { *sum += amount; }
buffers:
  total: int[1] = 0
setup:
  - call: add = clCreateKernel(program, "add")
  - call: clSetKernelArg(add, 0, arg_value = total)
  - call: clSetKernelArg(add, 1, arg_value = int(3))
cases:
  - name: it waits for every event of its list
    requires: opencl >= 1.1
    steps:
      - call: first = clCreateUserEvent()
      - call: last = clCreateUserEvent()
      - call: ${LAUNCH}(${RANGE} kernel = add, event_wait_list = [first, last], event = &done)
      - call: clSetUserEventStatus(first, CL_COMPLETE)
      # The same work on another queue gives a launch that does not wait the time to show.
      - call: beside = clCreateCommandQueue()
      - call: spare = clCreateBuffer(size = 4)
      - for: turn in 0..3
        steps:
          - run: add(spare, int(0))
            queue: beside
      - check: done.command_execution_status > CL_RUNNING
      - call: clSetUserEventStatus(last, CL_COMPLETE)
      - call: clWaitForEvents(event_list = [done])
        expect:
          total: 3

  - name: its event names the command
    rule: event-command-type-table
    let:
      is_task: '"${LAUNCH}" == "clEnqueueTask"'
    call: ${LAUNCH}(${RANGE} kernel = add, event = &done)
    # Since 2.0 a task may be reported as the range that it equals.
    check: done.command_type == if(is_task, CL_COMMAND_TASK, CL_COMMAND_NDRANGE_KERNEL)
      || (opencl >= 2.0 && done.command_type == CL_COMMAND_NDRANGE_KERNEL)

  - name: a NULL queue
    call: ${LAUNCH}(${RANGE} command_queue = NULL, kernel = add)
    error: CL_INVALID_COMMAND_QUEUE

  - name: a NULL kernel
    call: ${LAUNCH}(${RANGE} kernel = NULL)
    error: CL_INVALID_KERNEL

  - name: an argument that was not set
    steps:
      - call: partial = clCreateKernel(program, "add")
      - call: clSetKernelArg(partial, 0, arg_value = total)
      - call: ${LAUNCH}(${RANGE} kernel = partial)
        error: CL_INVALID_KERNEL_ARGS

  - name: a queue of another context
    steps:
      - let: {other: new_context(device)}
      - call: foreign = clCreateCommandQueue(other)
      - call: ${LAUNCH}(${RANGE} command_queue = foreign, kernel = add)
        error: CL_INVALID_CONTEXT

  - name: an event of another context
    requires: opencl >= 1.1
    steps:
      - let: {other: new_context(device)}
      - call: foreign = clCreateUserEvent(other)
      - call: clSetUserEventStatus(foreign, CL_COMPLETE)
      - call: ${LAUNCH}(${RANGE} kernel = add, event_wait_list = [foreign])
        error: CL_INVALID_CONTEXT

  - name: a wait count without a list
    call: ${LAUNCH}(${RANGE} kernel = add, num_events_in_wait_list = 1)
    error: CL_INVALID_EVENT_WAIT_LIST

  - name: a wait list without a count
    steps:
      - call: clEnqueueMarker(event = &earlier)
      - call: ${LAUNCH}(${RANGE} kernel = add, num_events_in_wait_list = 0, event_wait_list = [earlier])
        error: CL_INVALID_EVENT_WAIT_LIST

  - name: a NULL event in the wait list
    call: ${LAUNCH}(${RANGE} kernel = add, event_wait_list = [NULL])
    error: CL_INVALID_EVENT_WAIT_LIST
