description: A device gives the same answers before the process has any context, while it has one, and afterwards.
rule: clGetDeviceInfo
requires: opencl >= 1.2
# No other case has this variable, so the worker is new.
env: {SUITE_WITHOUT_CONTEXT: 1}
let:
  # Sizes of memory are left out, since a driver may report what is free.
  queries: >-
    [CL_DEVICE_TYPE, CL_DEVICE_MAX_COMPUTE_UNITS, CL_DEVICE_MAX_WORK_GROUP_SIZE, CL_DEVICE_MAX_WORK_ITEM_SIZES,
    CL_DEVICE_ADDRESS_BITS, CL_DEVICE_IMAGE_SUPPORT, CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_MEM_BASE_ADDR_ALIGN,
    CL_DEVICE_SINGLE_FP_CONFIG, CL_DEVICE_DOUBLE_FP_CONFIG, CL_DEVICE_LOCAL_MEM_SIZE, CL_DEVICE_HOST_UNIFIED_MEMORY,
    CL_DEVICE_PROFILING_TIMER_RESOLUTION, CL_DEVICE_COMPILER_AVAILABLE, CL_DEVICE_LINKER_AVAILABLE,
    CL_DEVICE_QUEUE_PROPERTIES, CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT, CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF,
    CL_DEVICE_NAME, CL_DEVICE_VERSION, CL_DEVICE_OPENCL_C_VERSION, CL_DEVICE_EXTENSIONS]
procedures:
  unchanged():
    - for: n in 0..len(queries)
      steps:
        - call: answer = clGetDeviceInfo(device, queries[n])
          check: answer == early[n]
steps:
  - let: {early: "[]"}
  - for: query in queries
    carry: [early]
    steps:
      - call: answer = clGetDeviceInfo(device, query)
        let: {early: "concat(early, [answer])"}
  - call: own = clCreateContext()
  - call: commands = clCreateCommandQueue(own, device)
  - do: unchanged()
  - call: clReleaseCommandQueue(commands)
  - call: clReleaseContext(own)
  - do: unchanged()
