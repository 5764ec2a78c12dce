description: The address of an extension's function can be looked up by name; an unknown name gives NULL.
rule: clGetExtensionFunctionAddressForPlatform
cases:
  - name: an unknown name
    rule: clGetExtensionFunctionAddress
    call: found = clGetExtensionFunctionAddress("clNoSuchFunctionEXT")
    check: found == NULL

  - name: an unknown name on a platform
    requires: opencl >= 1.2
    call: found = clGetExtensionFunctionAddressForPlatform(platform, "clNoSuchFunctionEXT")
    check: found == NULL

  - name: an advertised extension has its function
    matrix:
      EXTENSION, FUNCTION:
        command buffers: [cl_khr_command_buffer, clCreateCommandBufferKHR]
        queue properties: [cl_khr_create_command_queue, clCreateCommandQueueWithPropertiesKHR]
        IL programs: [cl_khr_il_program, clCreateProgramWithILKHR]
        semaphores: [cl_khr_semaphore, clCreateSemaphoreWithPropertiesKHR]
        sub-groups: [cl_khr_subgroups, clGetKernelSubGroupInfoKHR]
        suggested size: [cl_khr_suggested_local_work_size, clGetKernelSuggestedLocalWorkSizeKHR]
    requires:
      - opencl >= 1.2
      - has("${EXTENSION}")
    call: found = clGetExtensionFunctionAddressForPlatform(platform, "${FUNCTION}")
    check: found != NULL
