description: Binaries, links and kernels serve both devices of a context, in any order and more than once.
rule: [clBuildProgram, clCreateProgramWithBinary, clLinkProgram]
timeout: 2m
requires: opencl >= 1.2 && device.compiler_available
# This gives PoCL a second device. Other drivers use the platform's first two, or else two sub-devices.
env: {POCL_DEVICES: pthread pthread}
texts:
  advancing: kernel void advance(global int *data, int amount) { *data = 10 * *data + amount; }
host:
  got: int[1] = 0
procedures:
  take_turns(subject):
    - call: advance = clCreateKernel(subject, "advance")
    - call: clSetKernelArg(advance, 0, arg_value = data)
    - for: turn in 0..4
      steps:
        - call: clSetKernelArg(advance, 1, arg_value = int(turn + 1))
        - call: clEnqueueTask(queues[turn % 2], advance)
        - call: clFinish(queues[turn % 2])
    - call: clEnqueueReadBuffer(queues[0], data, ptr = got)
      expect: {got: 1234}
setup:
  - call: pair = clGetDeviceIDs()
  - when: len(pair) < 2
    requires: device.partition_max_sub_devices >= 2
    call: pair = clCreateSubDevices(properties = [CL_DEVICE_PARTITION_EQUALLY, device.max_compute_units / 2])
  - call: both = clCreateContext(devices = [pair[0], pair[1]])
  - call: first = clCreateCommandQueue(both, pair[0])
  - call: second = clCreateCommandQueue(both, pair[1])
    let: {queues: "[first, second]"}
  - call: data = clCreateBuffer(both, CL_MEM_COPY_HOST_PTR, host_ptr = got)
  - call: shared = clCreateProgramWithSource(both, strings = [advancing])
cases:
  - name: one kernel goes back and forth
    steps:
      - call: clBuildProgram(shared, device_list = [pair[1], pair[0]])
      - do: take_turns(shared)

  - name: both binaries, in the other order
    steps:
      - call: clBuildProgram(shared)
        check: len(shared.binaries) == 2
      - call: >-
          loaded = clCreateProgramWithBinary(both, device_list = [shared.devices[1], shared.devices[0]],
          binaries = [shared.binaries[1], shared.binaries[0]], binary_status = &statuses)
        check: statuses == [CL_SUCCESS, CL_SUCCESS]
      - call: clBuildProgram(loaded)
      - do: take_turns(loaded)

  - name: a binary for just the second
    steps:
      - call: clBuildProgram(shared)
      - call: >-
          loaded = clCreateProgramWithBinary(both, device_list = [shared.devices[1]], binaries = [shared.binaries[1]])
        check: loaded.devices == [shared.devices[1]]
      - call: clBuildProgram(loaded, device_list = NULL)
      - run: advance(data, int(7))
        program: loaded
        queue: if(shared.devices[1] == pair[1], second, first)
      - call: clEnqueueReadBuffer(second, data, ptr = got)
        expect: {got: 7}

  - name: a link for both
    steps:
      - call: clCompileProgram(shared)
      - call: linked = clLinkProgram(both, device_list = NULL, input_programs = [shared])
        check: linked.num_devices == 2
      - do: take_turns(linked)

  - name: a build for just the second has kernels
    rule: [program-info-table, clCreateKernelsInProgram]
    steps:
      - call: clBuildProgram(shared, device_list = [pair[1]])
        check: shared.num_kernels == 1 && shared.kernel_names == "advance"
      - call: kernels = clCreateKernelsInProgram(shared)
        let: {advance: "kernels[0]"}
      - run: advance(data, int(7))
        queue: second
      - call: clEnqueueReadBuffer(second, data, ptr = got)
        expect: {got: 7}
