description: A context holds the devices and properties that it was created with, by list or by type.
rule: clCreateContext
cases:
  - name: from a list
    call: made = clCreateContext(devices = [device])
    check:
      - made.devices == [device]
      - made.num_devices == 1
      - made.reference_count == 1

  - name: from all of a platform's devices
    steps:
      - call: devices = clGetDeviceIDs()
      - call: made = clCreateContext(devices = devices)
        check:
          - made.num_devices == len(devices)
          - all(count(held == each for held in made.devices) == 1 for each in devices)

  - name: a repeated device counts once
    call: made = clCreateContext(devices = [device, device])
    check: made.devices == [device]

  - name: from a type
    rule: clCreateContextFromType
    # Before OpenCL 3.0, the default device could be that of another platform.
    requires: opencl >= 3.0 || TYPE != CL_DEVICE_TYPE_DEFAULT
    matrix:
      TYPE: [device.type, CL_DEVICE_TYPE_DEFAULT, CL_DEVICE_TYPE_ALL]
    steps:
      - call: devices = clGetDeviceIDs(device_type = TYPE)
      - call: made = clCreateContextFromType([CL_CONTEXT_PLATFORM, platform], TYPE)
        # The context may hold just some of the devices that match.
        check:
          - made.num_devices == len(made.devices)
          - all(count(held == each for each in devices) == 1 for held in made.devices)
          - all(count(held == each for held in made.devices) <= 1 for each in devices)

  - name: without properties there are none to query
    rule: CL_CONTEXT_PROPERTIES
    call: made = clCreateContext()
    # Before OpenCL 3.0, an empty list could also be its final zero.
    check: len(made.properties) == 0 || opencl < 3.0 && made.properties == [0]

  - name: the properties are kept
    rule: CL_CONTEXT_PROPERTIES
    matrix:
      CREATE: [clCreateContext, clCreateContextFromType]
    call: made = ${CREATE}([CL_CONTEXT_PLATFORM, platform])
    check:
      - len(made.properties) == 3
      - made.properties[0] == CL_CONTEXT_PLATFORM
      - made.properties[1] != 0
      - made.properties[2] == 0

  - name: the properties keep their order
    rule: CL_CONTEXT_PROPERTIES
    requires: opencl >= 1.2
    call: made = clCreateContext([CL_CONTEXT_INTEROP_USER_SYNC, CL_TRUE, CL_CONTEXT_PLATFORM, platform])
    check:
      - len(made.properties) == 5
      - made.properties[0..3] == [CL_CONTEXT_INTEROP_USER_SYNC, CL_TRUE, CL_CONTEXT_PLATFORM]

  - name: the error callback is silent while nothing goes wrong
    rule: ${CREATE}
    matrix:
      CREATE: {from a list: clCreateContext, from a type: clCreateContextFromType}
    host:
      sent: int[4] = i
      got: int[4]
    steps:
      - call: made = ${CREATE}([CL_CONTEXT_PLATFORM, platform], pfn_notify = &complaints)
      - call: commands = clCreateCommandQueue(made, made.devices[0])
      - call: data = clCreateBuffer(made, CL_MEM_COPY_HOST_PTR, host_ptr = sent)
      - call: clEnqueueReadBuffer(commands, data, ptr = got)
        expect:
          got: i
        check: complaints.count == 0

  - name: the status need not be asked for
    call: made = clCreateContext(errcode_ret = NULL)
    check: made.devices == [device]
