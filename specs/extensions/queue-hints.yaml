description: >-
  A queue that is made by the function of cl_khr_create_command_queue, or with a hint, keeps its properties and works.
buffers:
  x: int[4] = i
procedures:
  expect_it_works(made, properties):
    - call: clFinish()
    - call: clEnqueueFillBuffer(made, x, pattern = int(7), offset = 8, event = &filled)
    - call: clFinish(made)
      expect: {x: "0, 1, 7, 7"}
      check: [made.properties == properties, made.device == device, filled.command_queue == made]
cases:
  - name: the extension's function
    rule: [clCreateCommandQueueWithPropertiesKHR, cl_khr_create_command_queue]
    requires: [opencl >= 1.2, has("cl_khr_create_command_queue")]
    steps:
      - call: >-
          made = clCreateCommandQueueWithPropertiesKHR(properties = [CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE])
      - do: expect_it_works(made, CL_QUEUE_PROFILING_ENABLE)
      - call: clCreateCommandQueueWithPropertiesKHR(properties = [0x7FFF, 1])
        error: CL_INVALID_VALUE

  - name: a hint
    rule: ["CL_QUEUE_${HINT}_KHR", "${EXTENSION}"]
    matrix: &hints
      EXTENSION, HINT: {priority: [cl_khr_priority_hints, PRIORITY], throttle: [cl_khr_throttle_hints, THROTTLE]}
    requires: &offered [opencl >= 2.0, 'has("${EXTENSION}")']
    let:
      # If only the platform lists the extension, the device may lack it.
      REFUSAL: if(contains(device.extensions, "${EXTENSION}"), CL_SUCCESS, CL_INVALID_QUEUE_PROPERTIES)
    steps:
      - for: level in [CL_QUEUE_${HINT}_HIGH_KHR, CL_QUEUE_${HINT}_MED_KHR, CL_QUEUE_${HINT}_LOW_KHR]
        steps:
          - write: {x: i}
            call: made = clCreateCommandQueueWithProperties(properties = [CL_QUEUE_${HINT}_KHR, level])
            error: [CL_SUCCESS, REFUSAL]
          - requires: made != NULL
            do: expect_it_works(made, 0)
            check: opencl < 3.0 || made.properties_array == [CL_QUEUE_${HINT}_KHR, level, 0]

  - name: an unknown level
    rule: [clCreateCommandQueueWithProperties, "${EXTENSION}"]
    matrix: *hints
    requires: *offered
    call: clCreateCommandQueueWithProperties(properties = [CL_QUEUE_${HINT}_KHR, 1 << 20])
    error: CL_INVALID_VALUE
