description: A queue has the context, device and properties that it was created with, and runs commands.
rule: clCreateCommandQueueWithProperties
cases:
  - name: with flags
    rule: clCreateCommandQueue
    matrix: &flags
      FLAGS:
        none: 0
        profiling: CL_QUEUE_PROFILING_ENABLE
        out of order: CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
        both: CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
    requires: (device.queue_properties & FLAGS) == FLAGS
    buffers: &data
      data: int[4] = i
    steps:
      - call: made = clCreateCommandQueue(properties = FLAGS)
      - &described
        check:
          - made.context == context
          - made.device == device
          - made.properties == FLAGS
      - &reads
        call: clEnqueueReadBuffer(made, data, ptr = &got, event = &read)
        expect:
          got: i
      - &profiles
        call: clGetEventProfilingInfo(read, CL_PROFILING_COMMAND_QUEUED)
        error: if((FLAGS & CL_QUEUE_PROFILING_ENABLE) != 0, CL_SUCCESS, CL_PROFILING_INFO_NOT_AVAILABLE)

  - name: with a list of properties
    matrix: *flags
    requires:
      - opencl >= 2.0
      - (device.queue_properties & FLAGS) == FLAGS
    buffers: *data
    steps:
      - call: made = clCreateCommandQueueWithProperties(properties = [CL_QUEUE_PROPERTIES, FLAGS])
      - *described
      - *reads
      - *profiles

  # Apart from the cases above, since one that names both a context and a reference count needs a context of its own.
  - name: with one reference
    rule: [clCreateCommandQueue, clCreateCommandQueueWithProperties]
    matrix: *flags
    requires: (device.queue_properties & FLAGS) == FLAGS
    steps:
      - call: made = clCreateCommandQueue(properties = FLAGS)
        check: made.reference_count == 1
      - when: opencl >= 2.0
        call: listed = clCreateCommandQueueWithProperties(properties = [CL_QUEUE_PROPERTIES, FLAGS])
        check: listed.reference_count == 1

  - name: with no properties
    requires: opencl >= 2.0
    matrix:
      LIST: ['NULL', '[0]']
    call: made = clCreateCommandQueueWithProperties(properties = LIST)
    check: made.properties == 0

  - name: the list of properties is kept
    rule: CL_QUEUE_PROPERTIES_ARRAY
    requires: opencl >= 3.0
    call: made = clCreateCommandQueueWithProperties(properties = [CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE])
    check: made.properties_array == [CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0]

  - name: without a list none is kept
    rule: CL_QUEUE_PROPERTIES_ARRAY
    requires: opencl >= 3.0
    matrix:
      CREATE:
        flags: clCreateCommandQueue(properties = CL_QUEUE_PROFILING_ENABLE)
        a NULL list: clCreateCommandQueueWithProperties()
    call: made = ${CREATE}
    check: len(made.properties_array) == 0
