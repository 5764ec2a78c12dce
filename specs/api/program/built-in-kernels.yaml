description: >-
  A program of built-in kernels holds just those named, needs no build, and takes only names that the device lists.
rule: clCreateProgramWithBuiltInKernels
requires: opencl >= 1.2
cases:
  - name: it holds the kernel named
    requires: &has-one
      - opencl >= 3.0
      - len(device.built_in_kernels) > 0
    setup: &first-one
      - let:
          wanted: device.built_in_kernels_with_version[0].name
        call: built_in = clCreateProgramWithBuiltInKernels(kernel_names = device.built_in_kernels_with_version[0].name)
    call: one = clCreateKernel(built_in, wanted)
    check:
      - one.function_name == wanted
      - one.program == built_in

  - name: it lists the kernel named
    rule: [CL_PROGRAM_NUM_KERNELS, CL_PROGRAM_KERNEL_NAMES]
    requires: *has-one
    setup: *first-one
    check:
      - built_in.num_kernels == 1
      - built_in.kernel_names == wanted

  - name: its kernel has a largest range
    rule: CL_KERNEL_GLOBAL_WORK_SIZE
    requires: *has-one
    setup: *first-one
    call: one = clCreateKernel(built_in, wanted)
    check: len(one.global_work_size) == 3

  - name: it cannot be built or compiled
    rule: ${CALL}
    matrix:
      CALL: [clBuildProgram, clCompileProgram]
    requires: *has-one
    setup: *first-one
    call: ${CALL}(built_in)
    error: CL_INVALID_OPERATION

  - name: a bad name
    matrix:
      NAMES: ['NULL', '"no.such.kernel"']
    call: clCreateProgramWithBuiltInKernels(kernel_names = NAMES)
    error: CL_INVALID_VALUE

  - name: a NULL context
    call: clCreateProgramWithBuiltInKernels(NULL, kernel_names = device.built_in_kernels)
    error: CL_INVALID_CONTEXT

  - name: no devices
    matrix:
      COUNT, DEVICES: [[1, 'NULL'], [0, '[device]']]
    call: clCreateProgramWithBuiltInKernels(context, COUNT, DEVICES, device.built_in_kernels)
    error: CL_INVALID_VALUE

  - name: a NULL device
    requires: *has-one
    call: clCreateProgramWithBuiltInKernels(context, 1, [NULL], device.built_in_kernels_with_version[0].name)
    error: CL_INVALID_DEVICE
