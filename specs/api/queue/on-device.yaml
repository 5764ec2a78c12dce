description: A device queue has the size asked for, takes no commands from the host, and can become the default one.
rule: clSetDefaultDeviceCommandQueue
requires: opencl >= 2.1
let:
  on_device: CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
  as_default: on_device | CL_QUEUE_ON_DEVICE_DEFAULT
  supported: device.max_on_device_queues > 0
  replaceable: >-
    supported && (opencl < 3.0 || (device.device_enqueue_capabilities & CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT) != 0)
cases:
  - name: the size asked for
    rule: CL_QUEUE_SIZE
    requires: supported
    call: made = clCreateCommandQueueWithProperties(properties = [CL_QUEUE_PROPERTIES, on_device, CL_QUEUE_SIZE, 16384])
    check:
      - made.size == 16384
      - made.properties == on_device

  - name: the preferred size by default
    rule: CL_QUEUE_SIZE
    requires: supported
    call: made = clCreateCommandQueueWithProperties(properties = [CL_QUEUE_PROPERTIES, on_device])
    check: made.size == device.queue_on_device_preferred_size

  - name: a size above the limit
    rule: CL_QUEUE_SIZE
    requires: supported && device.queue_on_device_max_size < UINT_MAX
    call: >-
      clCreateCommandQueueWithProperties(properties = [CL_QUEUE_PROPERTIES, on_device,
      CL_QUEUE_SIZE, device.queue_on_device_max_size + 1])
    error: [CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES]

  - name: the host cannot enqueue to it
    rule: clEnqueueMarkerWithWaitList
    requires: supported
    steps:
      - call: made = clCreateCommandQueueWithProperties(properties = [CL_QUEUE_PROPERTIES, on_device])
      - call: clEnqueueMarkerWithWaitList(made)
        error: CL_INVALID_COMMAND_QUEUE

  - name: the default one can be queried
    rule: CL_QUEUE_DEVICE_DEFAULT
    requires: supported
    call: made = clCreateCommandQueueWithProperties(properties = [CL_QUEUE_PROPERTIES, as_default])
    check: queue.device_default == made

  - name: there is only one default one
    rule: CL_QUEUE_ON_DEVICE_DEFAULT
    requires: supported
    steps:
      - call: first = clCreateCommandQueueWithProperties(properties = [CL_QUEUE_PROPERTIES, as_default])
      - call: again = clCreateCommandQueueWithProperties(properties = [CL_QUEUE_PROPERTIES, as_default])
        check: again == first

  - name: a kernel's queue must be a device queue
    rule: clSetKernelArg
    requires: supported
    source: kernel void parent(queue_t children) {}
    options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
    steps:
      - call: parent = clCreateKernel(program, "parent")
      - call: made = clCreateCommandQueueWithProperties(properties = [CL_QUEUE_PROPERTIES, on_device])
      - call: clSetKernelArg(parent, 0, arg_value = made)
      - call: clSetKernelArg(parent, 0, arg_value = queue)
        error: CL_INVALID_DEVICE_QUEUE

  - name: the default one can be replaced
    requires: replaceable && device.max_on_device_queues >= 2
    steps:
      - call: old = clCreateCommandQueueWithProperties(properties = [CL_QUEUE_PROPERTIES, as_default])
      - call: new = clCreateCommandQueueWithProperties(properties = [CL_QUEUE_PROPERTIES, on_device])
        check: queue.device_default == old
      - call: clSetDefaultDeviceCommandQueue(command_queue = new)
        check: queue.device_default == new

  - name: a host queue cannot be the default one
    call: clSetDefaultDeviceCommandQueue(command_queue = queue)
    error: [CL_INVALID_COMMAND_QUEUE, 'if(replaceable, CL_INVALID_COMMAND_QUEUE, CL_INVALID_OPERATION)']

  - name: a NULL object in replacing the default one
    matrix:
      PARAMETER, ERROR:
        context: [context, CL_INVALID_CONTEXT]
        device: [device, CL_INVALID_DEVICE]
        queue: [command_queue, CL_INVALID_COMMAND_QUEUE]
    call: clSetDefaultDeviceCommandQueue(${PARAMETER} = NULL)
    # Unless it is the one left out, the queue is a host queue, which is wrong too.
    error: [ERROR, CL_INVALID_COMMAND_QUEUE, 'if(replaceable, ERROR, CL_INVALID_OPERATION)']
