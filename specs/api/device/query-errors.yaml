description: clGetDeviceInfo refuses what is no device or no query, and nothing else.
rule: clGetDeviceInfo
cases:
  - name: a NULL device
    call: clGetDeviceInfo(NULL, CL_DEVICE_NAME)
    error: CL_INVALID_DEVICE

  - name: a wrong query name
    matrix:
      QUERY: [0, CL_PLATFORM_NAME, CL_CONTEXT_DEVICES]
    call: clGetDeviceInfo(device, QUERY)
    error: CL_INVALID_VALUE

  - name: the room is ignored without a place for the answer
    call: clGetDeviceInfo(device, CL_DEVICE_GLOBAL_MEM_SIZE, 1, NULL, &size)
    check: size == 8

  - name: the size need not be asked for
    call: units = clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, 4, param_value_size_ret = NULL)
    check: units == device.max_compute_units
