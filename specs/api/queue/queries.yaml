description: clGetCommandQueueInfo reports each answer's size, and refuses less room, a wrong name and the wrong queue.
rule: clGetCommandQueueInfo
cases:
  - name: size
    rule: ["${QUERY}", clGetCommandQueueInfo]
    matrix:
      QUERY, SINCE, BYTES:
        - [CL_QUEUE_CONTEXT, 1.0, sizeof(size_t)]
        - [CL_QUEUE_DEVICE, 1.0, sizeof(size_t)]
        - [CL_QUEUE_REFERENCE_COUNT, 1.0, 4]
        - [CL_QUEUE_PROPERTIES, 1.0, 8]
        - [CL_QUEUE_DEVICE_DEFAULT, 2.1, sizeof(size_t)]
    requires: opencl >= SINCE
    steps:
      - call: clGetCommandQueueInfo(queue, QUERY, BYTES + 8, param_value_size_ret = &size)
        check: size == BYTES
      - call: clGetCommandQueueInfo(queue, QUERY, BYTES - 1)
        error: CL_INVALID_VALUE

  - name: there is no default device queue at first
    rule: CL_QUEUE_DEVICE_DEFAULT
    requires: opencl >= 2.1
    call: made = clCreateCommandQueueWithProperties()
    check: made.device_default == NULL

  - name: a host queue has no size
    # OpenCL 3.0 names the error.
    requires: opencl >= 3.0
    call: clGetCommandQueueInfo(queue, CL_QUEUE_SIZE)
    error: CL_INVALID_COMMAND_QUEUE

  - name: a wrong query name
    call: clGetCommandQueueInfo(queue, CL_DEVICE_NAME)
    error: CL_INVALID_VALUE

  - name: a NULL queue
    call: clGetCommandQueueInfo(NULL, CL_QUEUE_CONTEXT)
    error: CL_INVALID_COMMAND_QUEUE
