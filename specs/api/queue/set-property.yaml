description: >-
  clSetCommandQueueProperty changes a queue's properties, or says that it cannot. Only OpenCL 1.0 must be able to.
rule: clSetCommandQueueProperty
let:
  unsupported: if(opencl >= 1.1, CL_INVALID_OPERATION, CL_SUCCESS)
cases:
  - name: profiling is switched on, or the call is refused
    steps:
      - call: made = clCreateCommandQueue()
      - call: clSetCommandQueueProperty(made, CL_QUEUE_PROFILING_ENABLE, CL_TRUE, &old)
        error: [CL_SUCCESS, unsupported]
      # A call that succeeds reports the old properties; otherwise the poison in `old` stays.
      - check: made.properties == if(old == 0, CL_QUEUE_PROFILING_ENABLE, 0)

  - name: an unknown flag
    call: clSetCommandQueueProperty(queue, 1 << 20, CL_TRUE)
    error: [CL_INVALID_VALUE, 'if(opencl >= 1.1, CL_INVALID_OPERATION, CL_INVALID_VALUE)']

  - name: a NULL queue
    call: clSetCommandQueueProperty(NULL, CL_QUEUE_PROFILING_ENABLE, CL_TRUE)
    error: [CL_INVALID_COMMAND_QUEUE, 'if(opencl < 1.1, CL_INVALID_COMMAND_QUEUE, CL_INVALID_OPERATION)']
