description: Every kind of query gives its answer when there is no place for the answer's size.
rule: ${GET}
requires: opencl >= 1.2
steps:
  - for: query in QUERIES
    steps:
      - call: wanted = ${GET}(${OBJECT}, query, param_value_size_ret = &size)
      - call: got = ${GET}(${OBJECT}, query, size, param_value_size_ret = NULL)
        check: got == wanted
cases:
  - name: of the runtime
    matrix:
      GET, OBJECT, QUERIES:
        platform: [clGetPlatformInfo, platform, "[CL_PLATFORM_PROFILE, CL_PLATFORM_NAME, CL_PLATFORM_EXTENSIONS]"]
        device: [clGetDeviceInfo, device, "[CL_DEVICE_NAME, CL_DEVICE_MAX_WORK_ITEM_SIZES, CL_DEVICE_EXTENSIONS]"]
        context: [clGetContextInfo, context, "[CL_CONTEXT_NUM_DEVICES, CL_CONTEXT_DEVICES]"]
        queue: [clGetCommandQueueInfo, queue, "[CL_QUEUE_DEVICE, CL_QUEUE_PROPERTIES]"]
        buffer: [clGetMemObjectInfo, data, "[CL_MEM_SIZE, CL_MEM_FLAGS, CL_MEM_CONTEXT]"]
        event: [clGetEventInfo, done, "[CL_EVENT_COMMAND_TYPE, CL_EVENT_COMMAND_EXECUTION_STATUS]"]
        times: [clGetEventProfilingInfo, done, "[CL_PROFILING_COMMAND_START, CL_PROFILING_COMMAND_END]"]
    buffers:
      data: int[4] = 0
    setup:
      - call: timed = clCreateCommandQueue(properties = CL_QUEUE_PROFILING_ENABLE)
      - call: clEnqueueFillBuffer(timed, data, int(1), event = &done)
      - call: clWaitForEvents(event_list = done)

  - name: of an image and a sampler
    requires: device.image_support
    matrix:
      GET, OBJECT, QUERIES:
        image: [clGetImageInfo, picture, "[CL_IMAGE_FORMAT, CL_IMAGE_WIDTH]"]
        sampler: [clGetSamplerInfo, how, "[CL_SAMPLER_ADDRESSING_MODE, CL_SAMPLER_FILTER_MODE]"]
    images:
      picture: uchar4[2][3] = 0 with CL_RGBA, CL_UNSIGNED_INT8
    setup:
      - call: how = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST)

  # One case asks all of these, since a build in a new context is dear.
  - name: of a program and a kernel
    rule: [clGetProgramInfo, clGetProgramBuildInfo, clGetKernelInfo, clGetKernelWorkGroupInfo, clGetKernelArgInfo]
    source: kernel void idle(global int *out) {}
    options: -cl-kernel-arg-info
    steps:
      - call: idle = clCreateKernel(program, "idle")
      - for: query in [CL_PROGRAM_SOURCE, CL_PROGRAM_DEVICES, CL_PROGRAM_BINARY_SIZES, CL_PROGRAM_KERNEL_NAMES]
        steps:
          - call: wanted = clGetProgramInfo(program, query, param_value_size_ret = &size)
          - call: got = clGetProgramInfo(program, query, size, param_value_size_ret = NULL)
            check: got == wanted
      - for: query in [CL_PROGRAM_BUILD_STATUS, CL_PROGRAM_BUILD_OPTIONS, CL_PROGRAM_BUILD_LOG]
        steps:
          - call: wanted = clGetProgramBuildInfo(program, device, query, param_value_size_ret = &size)
          - call: got = clGetProgramBuildInfo(program, device, query, size, param_value_size_ret = NULL)
            check: got == wanted
      - for: query in [CL_KERNEL_FUNCTION_NAME, CL_KERNEL_NUM_ARGS, CL_KERNEL_ATTRIBUTES]
        steps:
          - call: wanted = clGetKernelInfo(idle, query, param_value_size_ret = &size)
          - call: got = clGetKernelInfo(idle, query, size, param_value_size_ret = NULL)
            check: got == wanted
      - for: query in [CL_KERNEL_WORK_GROUP_SIZE, CL_KERNEL_COMPILE_WORK_GROUP_SIZE]
        steps:
          - call: wanted = clGetKernelWorkGroupInfo(idle, device, query, param_value_size_ret = &size)
          - call: got = clGetKernelWorkGroupInfo(idle, device, query, size, param_value_size_ret = NULL)
            check: got == wanted
      - for: query in [CL_KERNEL_ARG_NAME, CL_KERNEL_ARG_TYPE_NAME, CL_KERNEL_ARG_ADDRESS_QUALIFIER]
        steps:
          - call: wanted = clGetKernelArgInfo(idle, 0, query, param_value_size_ret = &size)
          - call: got = clGetKernelArgInfo(idle, 0, query, size, param_value_size_ret = NULL)
            check: got == wanted
