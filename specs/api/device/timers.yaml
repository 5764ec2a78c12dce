description: >-
  The host's and the device's timers never go back, and share their time bases with each other and with profiling.
rule: ${CALL}
requires: opencl >= 2.1
let:
  synchronizes: platform.host_timer_resolution > 0
cases:
  - name: both functions read the same host timer
    rule: [clGetHostTimer, clGetDeviceAndHostTimer]
    requires: synchronizes
    steps:
      - call: clGetHostTimer(device, &before)
      - call: clGetDeviceAndHostTimer(device, &on_device, &between)
      - call: clGetHostTimer(device, &after)
        check:
          - before <= between
          - between <= after

  - name: a command is profiled between two readings
    rule: clGetDeviceAndHostTimer
    requires: synchronizes
    buffers:
      data: int[4096]
    steps:
      - call: timed = clCreateCommandQueue(properties = CL_QUEUE_PROFILING_ENABLE)
      - call: clGetDeviceAndHostTimer(device, &before, &host_before)
      - call: clEnqueueFillBuffer(timed, data, int(1), event = &filled)
      - call: clFinish(timed)
      - call: clGetDeviceAndHostTimer(device, &after, &host_after)
        check:
          - before <= filled.command_start + device.profiling_timer_resolution
          - filled.command_end <= after + device.profiling_timer_resolution
          # A coarse timer need not tick in so short a time.
          - host_before < host_after || host_before == host_after && platform.host_timer_resolution > 1000

  - name: a platform that does not synchronize refuses
    matrix:
      CALL: [clGetHostTimer, clGetDeviceAndHostTimer]
    requires: not synchronizes
    call: ${CALL}()
    error: CL_INVALID_OPERATION

  - name: a NULL output
    matrix:
      CALL, OUTPUT:
        - [clGetHostTimer, host_timestamp]
        - [clGetDeviceAndHostTimer, host_timestamp]
        - [clGetDeviceAndHostTimer, device_timestamp]
    call: ${CALL}(${OUTPUT} = NULL)
    error: [CL_INVALID_VALUE, 'if(synchronizes, CL_INVALID_VALUE, CL_INVALID_OPERATION)']

  - name: a NULL device
    matrix:
      CALL: [clGetHostTimer, clGetDeviceAndHostTimer]
    call: ${CALL}(NULL)
    error: [CL_INVALID_DEVICE, 'if(synchronizes, CL_INVALID_DEVICE, CL_INVALID_OPERATION)']
