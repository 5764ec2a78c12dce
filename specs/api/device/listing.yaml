description: clGetDeviceIDs lists exactly the devices of the types asked for.
rule: clGetDeviceIDs
cases:
  - name: all devices
    call: devices = clGetDeviceIDs(num_devices = &total)
    check:
      - len(devices) == total
      - count(each == device for each in devices) == 1
      - all(each.platform == platform for each in devices)

  - name: by type
    matrix:
      TYPE:
        - CL_DEVICE_TYPE_CPU
        - CL_DEVICE_TYPE_GPU
        - CL_DEVICE_TYPE_ACCELERATOR
        - CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU
    steps:
      - call: devices = clGetDeviceIDs()
        let:
          matching: count((each.type & TYPE) != 0 for each in devices)
      - when: matching > 0
        call: found = clGetDeviceIDs(device_type = TYPE)
        check:
          - len(found) == matching
          - all((each.type & TYPE) != 0 for each in found)
      - when: matching == 0
        call: clGetDeviceIDs(device_type = TYPE)
        error: CL_DEVICE_NOT_FOUND

  - name: there is one default device
    rule: CL_DEVICE_TYPE_DEFAULT
    # Before OpenCL 3.0, it could be that of another platform.
    requires: opencl >= 3.0
    call: found = clGetDeviceIDs(device_type = CL_DEVICE_TYPE_DEFAULT)
    check: len(found) == 1

  - name: room for one gives the first
    steps:
      - call: devices = clGetDeviceIDs()
      - call: first = clGetDeviceIDs(num_entries = 1, num_devices = &total)
        check:
          - first == [devices[0]]
          - total == len(devices)

  - name: a type that does not exist
    matrix:
      TYPE: [0, 1 << 40]
    call: clGetDeviceIDs(device_type = TYPE)
    # No device has it either.
    error: [CL_INVALID_DEVICE_TYPE, CL_DEVICE_NOT_FOUND]

  - name: a list without room
    call: clGetDeviceIDs(num_entries = 0)
    error: CL_INVALID_VALUE

  - name: neither a list nor a count
    call: clGetDeviceIDs(num_entries = 1, devices = NULL, num_devices = NULL)
    error: CL_INVALID_VALUE
