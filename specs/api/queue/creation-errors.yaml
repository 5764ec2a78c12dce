description: Both ways of creating a queue refuse bad objects and properties, and then return NULL.
rule: clCreateCommandQueueWithProperties
check: made == NULL
cases:
  - name: a NULL context
    rule: ${CREATE}
    matrix: &both
      CREATE, SINCE: [[clCreateCommandQueue, 1.0], [clCreateCommandQueueWithProperties, 2.0]]
    requires: opencl >= SINCE
    call: made = ${CREATE}(NULL)
    error: CL_INVALID_CONTEXT

  - name: a NULL device
    rule: ${CREATE}
    matrix: *both
    requires: opencl >= SINCE
    call: made = ${CREATE}(context, NULL)
    error: CL_INVALID_DEVICE

  - name: an unknown flag
    rule: clCreateCommandQueue
    call: made = clCreateCommandQueue(properties = 1 << 20)
    error: CL_INVALID_VALUE

  - name: a flag that the device lacks
    rule: clCreateCommandQueue
    requires: (device.queue_properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0
    call: made = clCreateCommandQueue(properties = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
    error: CL_INVALID_QUEUE_PROPERTIES

  - name: a device queue needs a list of properties
    rule: clCreateCommandQueue
    call: made = clCreateCommandQueue(properties = CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
    error: [CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES]

  - name: an unknown property
    requires: opencl >= 2.0
    call: made = clCreateCommandQueueWithProperties(properties = [CL_DEVICE_NAME, 1])
    error: CL_INVALID_VALUE

  - name: an unknown flag in a list
    requires: opencl >= 2.0
    call: made = clCreateCommandQueueWithProperties(properties = [CL_QUEUE_PROPERTIES, 1 << 20])
    error: CL_INVALID_VALUE

  - name: properties that do not go together
    rule: queue-properties-table
    requires: opencl >= 2.0
    matrix:
      LIST:
        on device in order: '[CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE]'
        default on host: '[CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE_DEFAULT]'
        size on host: '[CL_QUEUE_SIZE, 16384]'
    call: made = clCreateCommandQueueWithProperties(properties = LIST)
    # Without device queues these are also unsupported.
    error: [CL_INVALID_VALUE, 'if(device.max_on_device_queues > 0, CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES)']

  - name: a device queue where there are none
    requires:
      - opencl >= 3.0
      - device.max_on_device_queues == 0
    call: >-
      made = clCreateCommandQueueWithProperties(properties = [CL_QUEUE_PROPERTIES,
      CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE])
    error: CL_INVALID_QUEUE_PROPERTIES
