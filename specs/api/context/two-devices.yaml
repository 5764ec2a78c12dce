description: >-
  Two devices in one context share its buffers and events, while each has its own queues and builds. The two are the
  platform's first, or halves of one device.
matrix:
  PAIR: [roots, halves]
source: |
  kernel void advance(global int *data, int amount) { data[get_global_id(0)] = 2 * data[get_global_id(0)] + amount; }
host:
  start: int[32] = i
  got: int[32]
procedures:
  find_a_pair():
    - call: pair = clGetDeviceIDs()
    - when: '"${PAIR}" == "halves"'
      requires:
        - opencl >= 1.2
        - device.partition_max_sub_devices >= 2
      call: pair = clCreateSubDevices(properties = [CL_DEVICE_PARTITION_EQUALLY, device.max_compute_units / 2])
    - requires: len(pair) >= 2
setup:
  - do: find_a_pair()
  - call: both = clCreateContext(devices = [pair[0], pair[1]])
  - call: first = clCreateCommandQueue(both, pair[0])
  - call: second = clCreateCommandQueue(both, pair[1])
  - call: data = clCreateBuffer(both, CL_MEM_COPY_HOST_PTR, host_ptr = start)
  - call: shared = clCreateProgramWithSource(both, strings = [source])
cases:
  - name: one continues the other's work
    rule: shared-opencl-objects
    steps:
      - call: clBuildProgram(shared, device_list = NULL)
      - call: advance = clCreateKernel(shared, "advance")
      - call: clSetKernelArg(advance, 0, arg_value = data)
      - call: clSetKernelArg(advance, 1, arg_value = int(1))
      - call: clEnqueueNDRangeKernel(first, advance, global_work_size = [32], event = &done)
      - call: clFlush(first)
      - call: clSetKernelArg(advance, 1, arg_value = int(100))
      - call: clEnqueueNDRangeKernel(second, advance, global_work_size = [32], event_wait_list = [done])
      - call: clEnqueueReadBuffer(second, data, ptr = got)
        expect:
          got: 2 * (2 * i + 1) + 100

  - name: a program lists both
    rule: program-info-table
    check:
      - shared.num_devices == 2
      - shared.devices == both.devices
      - len(shared.binary_sizes) == 2

  - name: a build for one leaves the other unbuilt
    rule: [clBuildProgram, CL_PROGRAM_BUILD_STATUS]
    # Sub-devices may share their builds.
    matrix: &roots
      PAIR: [roots]
    steps:
      - call: clBuildProgram(shared, device_list = [pair[1]])
      - call: built = clGetProgramBuildInfo(shared, pair[1], CL_PROGRAM_BUILD_STATUS)
        check: built == CL_BUILD_SUCCESS
      - call: unbuilt = clGetProgramBuildInfo(shared, pair[0], CL_PROGRAM_BUILD_STATUS)
        check: unbuilt == CL_BUILD_NONE

  - name: a kernel cannot run where it was not built
    rule: ${LAUNCH}
    matrix:
      <<: *roots
      LAUNCH, ARGUMENTS:
        range: [clEnqueueNDRangeKernel, 'first, advance, global_work_size = [32]']
        task: [clEnqueueTask, 'first, advance']
    steps:
      - call: clBuildProgram(shared, device_list = [pair[1]])
      - call: advance = clCreateKernel(shared, "advance")
      - call: clSetKernelArg(advance, 0, arg_value = data)
      - call: clSetKernelArg(advance, 1, arg_value = int(1))
      - call: ${LAUNCH}(${ARGUMENTS})
        error: CL_INVALID_PROGRAM_EXECUTABLE

  - name: each runs its own build
    rule: clBuildProgram
    matrix: *roots
    texts:
      varying: kernel void stamp(global int *data) { data[AT] = -1; }
    steps:
      - call: varied = clCreateProgramWithSource(both, strings = [varying])
      - call: clBuildProgram(varied, device_list = [pair[0]], options = "-D AT=3")
      - call: clBuildProgram(varied, device_list = [pair[1]], options = "-D AT=5")
      - for: own in [first, second]
        steps:
          - run: stamp(data)
            program: varied
            queue: own
      - call: clEnqueueReadBuffer(second, data, ptr = got)
        expect:
          got: if(i == 3 || i == 5, -1, i)

  - name: a kernel must be declared alike for both
    rule: clCreateKernel
    matrix: *roots
    texts:
      varying: |
        #ifdef LONGER
        kernel void differs(global int *data, int more) {}
        #else
        kernel void differs(global int *data) {}
        #endif
    steps:
      - call: varied = clCreateProgramWithSource(both, strings = [varying])
      - call: clBuildProgram(varied, device_list = [pair[0]])
      - call: clBuildProgram(varied, device_list = [pair[1]], options = "-D LONGER")
      - call: clCreateKernel(varied, "differs")
        error: CL_INVALID_KERNEL_DEFINITION

  - name: a device outside the context is refused
    rule: ${CALL}
    matrix:
      CALL, ARGUMENTS:
        queue: [clCreateCommandQueue, 'single, pair[1]']
        build: [clBuildProgram, 'confined, device_list = [pair[1]]']
        compile: [clCompileProgram, 'confined, device_list = [pair[1]]']
        build query: [clGetProgramBuildInfo, 'confined, pair[1], CL_PROGRAM_BUILD_STATUS']
    setup:
      - do: find_a_pair()
    steps:
      - call: single = clCreateContext(devices = [pair[0]])
      - call: confined = clCreateProgramWithSource(single, strings = [source])
      - call: ${CALL}(${ARGUMENTS})
        error: CL_INVALID_DEVICE
