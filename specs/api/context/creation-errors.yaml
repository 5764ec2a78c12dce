description: Both ways of creating a context refuse bad properties, devices and callbacks, and then return NULL.
rule: ${CREATE}
matrix:
  CREATE: [clCreateContext, clCreateContextFromType]
check: made == NULL
cases:
  - name: an unknown property
    requires: opencl >= 1.1
    call: made = ${CREATE}([CL_CONTEXT_PLATFORM, platform, CL_DEVICE_NAME, 1])
    error: CL_INVALID_PROPERTY

  - name: a repeated property
    requires: opencl >= 1.1
    call: made = ${CREATE}([CL_CONTEXT_PLATFORM, platform, CL_CONTEXT_PLATFORM, platform])
    error: CL_INVALID_PROPERTY

  - name: a NULL platform
    # The loader looks for the driver by this platform.
    tags: [loader]
    call: made = ${CREATE}([CL_CONTEXT_PLATFORM, NULL])
    error: [CL_INVALID_PLATFORM, CL_INVALID_PROPERTY]

  - name: user data without a callback
    call: made = ${CREATE}([CL_CONTEXT_PLATFORM, platform], user_data = int(1))
    error: CL_INVALID_VALUE

  - name: a bad list of devices
    # One loader answers itself when there is no first device; another asks the platform's driver.
    tags: [loader]
    matrix:
      CREATE: [clCreateContext]
      COUNT, DEVICES, ERROR:
        no list: [1, 'NULL', CL_INVALID_VALUE]
        a count of zero: [0, '[device]', CL_INVALID_VALUE]
        a NULL device: [1, '[NULL]', CL_INVALID_DEVICE]
    call: made = ${CREATE}([CL_CONTEXT_PLATFORM, platform], COUNT, DEVICES)
    error: ERROR

  - name: a NULL after a device
    matrix:
      CREATE: [clCreateContext]
    call: made = ${CREATE}([CL_CONTEXT_PLATFORM, platform], 2, [device, NULL])
    error: CL_INVALID_DEVICE

  - name: a type that does not exist
    matrix:
      CREATE: [clCreateContextFromType]
    call: made = ${CREATE}([CL_CONTEXT_PLATFORM, platform], 1 << 40)
    # No device has it either.
    error: [CL_INVALID_DEVICE_TYPE, CL_DEVICE_NOT_FOUND]

  - name: a type that no device has
    matrix:
      CREATE: [clCreateContextFromType]
    setup:
      - call: devices = clGetDeviceIDs()
      - requires: all((each.type & CL_DEVICE_TYPE_ACCELERATOR) == 0 for each in devices)
    call: made = ${CREATE}([CL_CONTEXT_PLATFORM, platform], CL_DEVICE_TYPE_ACCELERATOR)
    error: CL_DEVICE_NOT_FOUND
