description: A device can be split again and again, and its sub-devices last while anything uses them.
rule: clCreateSubDevices
timeout: 2m
requires:
  - opencl >= 1.2 && device.partition_max_sub_devices >= 2
  - any(each == CL_DEVICE_PARTITION_EQUALLY for each in device.partition_properties)
source: kernel void mark(global int *out) { *out = 7; }
let:
  units: device.max_compute_units
  halves: '[CL_DEVICE_PARTITION_EQUALLY, units / 2]'
host:
  got: int[1]
procedures:
  works(own, commands, built):
    - call: target = clCreateBuffer(own, size = 4)
    - run: mark(target)
      program: built
      queue: commands
    - call: clEnqueueReadBuffer(commands, target, ptr = got)
      expect: {got: 7}
    - call: clFinish(commands)
cases:
  - name: a second partition stands beside the first
    steps:
      - let: {before: units}
      - call: early = clCreateSubDevices(properties = halves)
      - call: late = clCreateSubDevices(properties = halves)
        check:
          - len(late) == len(early)
          - all(part.max_compute_units == before / 2 && part.parent_device == device for part in concat(early, late))
      - call: now = clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS)
        check: now == before

  - name: partitions are made and released many times
    steps:
      - call: roots = clGetDeviceIDs()
      - for: turn in 0..40
        steps:
          - call: parts = clCreateSubDevices(properties = halves)
          - for: part in parts
            steps:
              - call: clReleaseDevice(part)
      - call: later = clGetDeviceIDs()
        check: later == roots

  - name: counting, and more room than needed
    steps:
      - call: clCreateSubDevices(device, halves, 0, NULL, &counted)
        check: counted == units / (units / 2)
      - call: clCreateSubDevices(device, halves, counted + 3, num_devices_ret = &total)
        check: total == counted

  - name: its properties are overwritten
    rule: device-queries-table
    requires: sizeof(size_t) == 8
    host:
      listed: long[3] = CL_DEVICE_PARTITION_EQUALLY, units / 2, 0
    steps:
      - call: parts = clCreateSubDevices(properties = listed)
      - write: {listed: 0}
        call: clReleaseDevice(parts[0])
        check: parts[1].partition_type == [CL_DEVICE_PARTITION_EQUALLY, units / 2, 0]

  - name: a sub-device outlives the one that it was split from
    rule: [clCreateSubDevices, clReleaseDevice]
    steps:
      - let: {larger: "[CL_DEVICE_PARTITION_EQUALLY, max(2, units / 2)]"}
      # A device of two units may refuse a single part. That leaves the count unwritten, or zero.
      - call: clCreateSubDevices(device, larger, 0, NULL, &counted)
        error: [CL_SUCCESS, 'if(units < 4, CL_DEVICE_PARTITION_FAILED, CL_SUCCESS)']
      - requires: counted >= 1 && counted <= units
        call: outer = clCreateSubDevices(properties = larger)
      - requires: outer[0].partition_max_sub_devices >= 2
        call: inner = clCreateSubDevices(outer[0], [CL_DEVICE_PARTITION_EQUALLY, 1])
      - call: clReleaseDevice(outer[0])
      - call: own = clCreateContext(devices = [inner[1]])
        check: inner[1].max_compute_units == 1 && inner[1].parent_device == outer[0]
      - call: clCreateCommandQueue(own, inner[1])

  - name: a sub-device works after its release
    rule: clReleaseDevice
    steps:
      - call: parts = clCreateSubDevices(properties = halves)
      - call: own = clCreateContext(devices = [parts[1]])
      - call: commands = clCreateCommandQueue(own, parts[1])
      - call: built = clCreateProgramWithSource(own, strings = [source])
      - call: clBuildProgram(built)
      - call: clReleaseDevice(parts[0])
      - call: clReleaseDevice(parts[1])
      - do: works(own, commands, built)

  - name: a sub-device runs its parent's binary
    rule: [clCreateProgramWithBinary, clGetProgramBuildInfo]
    steps:
      - call: parts = clCreateSubDevices(properties = halves)
      - call: own = clCreateContext(devices = [parts[1]])
      - call: commands = clCreateCommandQueue(own, parts[1])
      - call: built = clCreateProgramWithBinary(own, device_list = [parts[1]], binaries = program.binaries)
      - call: clBuildProgram(built, device_list = [parts[1]])
      - call: status = clGetProgramBuildInfo(built, parts[1], CL_PROGRAM_BUILD_STATUS)
        check: status == CL_BUILD_SUCCESS
      - do: works(own, commands, built)

  - name: a sub-device compiles, links and describes a kernel
    rule: [clCompileProgram, clLinkProgram, clGetKernelWorkGroupInfo]
    steps:
      - call: parts = clCreateSubDevices(properties = halves)
      - call: own = clCreateContext(devices = [parts[1]])
      - call: commands = clCreateCommandQueue(own, parts[1])
      - call: part = clCreateProgramWithSource(own, strings = [source])
      - call: clCompileProgram(part, device_list = [parts[1]])
      - call: built = clLinkProgram(own, device_list = [parts[1]], input_programs = [part])
      - call: described = clCreateKernel(built, "mark")
      - call: largest = clGetKernelWorkGroupInfo(described, parts[1], CL_KERNEL_WORK_GROUP_SIZE)
        check: largest >= 1
      - do: works(own, commands, built)
