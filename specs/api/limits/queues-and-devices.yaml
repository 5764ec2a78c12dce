description: >-
  Work is handed on, in order, through many queues, through the most sub-devices, and through more than two devices.
source: |
  kernel void enter(global uint *log, uint name) { log[++log[0]] = name; }
let:
  SHORTAGES: "[CL_SUCCESS, CL_OUT_OF_RESOURCES, CL_OUT_OF_HOST_MEMORY]"
host:
  empty: uint[2048] = 0
  got: uint[2048]
procedures:
  # Each of `count` new queues, on the members in turn, waits for the one before and then signs the log.
  relay(owner, members, count):
    - call: log = clCreateBuffer(owner, CL_MEM_COPY_HOST_PTR, host_ptr = empty)
    - call: built = clCreateProgramWithSource(owner, strings = [source])
    - call: clBuildProgram(built, device_list = NULL)
    - call: signer = clCreateKernel(built, "enter")
    - call: clSetKernelArg(signer, 0, arg_value = log)
    - call: home = clCreateCommandQueue(owner, members[0])
    - call: clEnqueueMarker(home, &last)
    - call: clFlush(home)
    - for: n in 0..count
      carry: [last]
      steps:
        - call: own = clCreateCommandQueue(owner, members[n % len(members)], errcode_ret = &status)
          error: SHORTAGES
        - requires: status == CL_SUCCESS
          call: clSetKernelArg(signer, 1, arg_value = uint(1000 + n))
        - call: clEnqueueNDRangeKernel(own, signer, global_work_size = [1], event_wait_list = [last], event = &last)
        - call: clFlush(own)
    - call: clEnqueueReadBuffer(home, log, ptr = got, event_wait_list = [last])
      expect:
        got: if(i == 0, count, if(i <= count, 999 + i, 0))
  relay_through(members):
    - call: shared = clCreateContext(devices = members)
    - do: relay(shared, members, min(2 * len(members), 2000))
functions:
  can_split(how): >-
    opencl >= 1.2 && device.partition_max_sub_devices > 1 && any(way == how for way in device.partition_properties)
cases:
  - name: many queues
    rule: clCreateCommandQueue
    do: relay(context, [device], 64)
  - name: a thousand queues
    rule: clCreateCommandQueue
    tags: [slow]
    do: relay(context, [device], 1000)
  - name: the most sub-devices
    rule: CL_DEVICE_PARTITION_MAX_SUB_DEVICES
    requires: can_split(CL_DEVICE_PARTITION_BY_COUNTS)
    let:
      MOST: device.partition_max_sub_devices
    steps:
      - call: >-
          parts = clCreateSubDevices(properties = concat(
          concat([CL_DEVICE_PARTITION_BY_COUNTS], [1 for n in 0..MOST]),
          [CL_DEVICE_PARTITION_BY_COUNTS_LIST_END]))
        check: [len(parts) == MOST, all(part.max_compute_units == 1 for part in parts)]
      - do: relay_through(parts)
  - name: all the platform's devices
    rule: clCreateContext
    steps: &roots
      - call: roots = clGetDeviceIDs()
      - requires: len(roots) > 2 && all(root.available && root.compiler_available for root in roots)
        do: relay_through(roots)
  - name: three devices of PoCL
    rule: clCreateContext
    requires: contains(platform.version, "PoCL") && device.type == CL_DEVICE_TYPE_CPU
    env: {POCL_DEVICES: pthread pthread basic}
    steps: *roots
