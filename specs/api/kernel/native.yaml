description: A native kernel is called once, with a copy of its arguments in which buffers have become pointers.
rule: clEnqueueNativeKernel
timeout: 30s
let:
  supported: (device.execution_capabilities & CL_EXEC_NATIVE_KERNEL) != 0
host:
  block: size_t[3] = [11, 22, 33]
buffers:
  data: int[4] = 5 * i
cases:
  - name: it gets a copy of its arguments
    requires: supported && opencl >= 1.1
    steps:
      - call: gate = clCreateUserEvent()
      - call: clEnqueueNativeKernel(queue, &called, block, event_wait_list = [gate], event = &done)
      - write:
          block: 0
        check: called.count == 0
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clFinish()
        check:
          - called.count == 1
          - called.args == [11, 22, 33]
          - done.command_type == CL_COMMAND_NATIVE_KERNEL

  - name: it may have no arguments
    requires: supported
    steps:
      - call: clEnqueueNativeKernel(queue, &called)
      - call: clFinish()
        check: called.count == 1

  - name: it sees a buffer's data
    requires: supported
    steps:
      - call: clEnqueueNativeKernel(queue, &called, block, mem_list = [data], args_mem_loc = [address(block[1])])
      - call: clFinish()
        check:
          - called.buffers[0] == [0, 5, 10, 15]
          - called.args[0] == 11 && called.args[2] == 33

  - name: a device without them refuses
    requires: not supported
    call: clEnqueueNativeKernel(queue, &called, block)
    error: CL_INVALID_OPERATION

  - name: a NULL queue
    call: clEnqueueNativeKernel(NULL, &called, block)
    error: CL_INVALID_COMMAND_QUEUE

  - name: arguments that disagree
    requires: supported
    matrix:
      ARGUMENTS:
        no function: NULL, block
        a size without a block: '&called, NULL, 8'
        a block without a size: '&called, block, 0'
        no buffers: '&called, block, 24, 1, NULL, [block]'
        no places: '&called, block, 24, 1, [data], NULL'
        uncounted buffers: '&called, block, 24, 0, [data], NULL'
        uncounted places: '&called, block, 24, 0, NULL, [block]'
    call: clEnqueueNativeKernel(queue, ${ARGUMENTS})
    error: CL_INVALID_VALUE

  - name: an image is no buffer
    requires: supported && device.image_support
    images:
      picture: uchar4[2][2] with CL_RGBA, CL_UNORM_INT8
    call: clEnqueueNativeKernel(queue, &called, block, mem_list = [picture], args_mem_loc = [block])
    error: CL_INVALID_MEM_OBJECT

  - name: a wait count without a list
    requires: supported
    call: clEnqueueNativeKernel(queue, &called, block, num_events_in_wait_list = 1)
    error: CL_INVALID_EVENT_WAIT_LIST

  - name: an event of another context
    requires: supported && opencl >= 1.1
    steps:
      - let: {other: new_context(device)}
      - call: foreign = clCreateUserEvent(other)
      - call: clSetUserEventStatus(foreign, CL_COMPLETE)
      - call: clEnqueueNativeKernel(queue, &called, block, event_wait_list = [foreign])
        error: CL_INVALID_CONTEXT
