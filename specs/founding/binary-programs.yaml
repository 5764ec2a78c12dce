description: >-
  A program built from source gives a binary for each of a platform's devices. A program created from those binaries
  builds and runs on each device, and cannot be compiled.
rule: [clCreateProgramWithBinary, CL_PROGRAM_BINARIES]
source: |
  kernel void stamp(global int *out, int base) { out[get_global_id(0)] = base + 3 * (int)get_global_id(0); }
setup:
  - call: devices = clGetDeviceIDs()
  - call: shared = clCreateContext(devices = devices)
  - call: original = clCreateProgramWithSource(shared, strings = [source])
  - call: clBuildProgram(original)
    check:
      - len(original.binary_sizes) == len(devices)
      - min(original.binary_sizes) > 0
  - call: >-
      loaded = clCreateProgramWithBinary(shared, device_list = original.devices, binaries = original.binaries,
      binary_status = &statuses)
    check: all(status == CL_SUCCESS for status in statuses)
cases:
  - name: run on every device
    host:
      got: int[8]
    steps:
      - call: clBuildProgram(loaded)
      - call: stamp = clCreateKernel(loaded, "stamp")
      - for: n in 0..len(devices)
        steps:
          - call: own = clCreateCommandQueue(shared, devices[n])
          - write:
              got: poison
            call: out = clCreateBuffer(shared, CL_MEM_COPY_HOST_PTR, host_ptr = got)
          - run: stamp(out, int(100 * n + 1))
            global: 8
            queue: own
          - call: clEnqueueReadBuffer(own, out, ptr = got)
            expect:
              got: 100 * n + 1 + 3 * i

  - name: cannot be compiled
    rule: clCompileProgram
    requires: opencl >= 1.2
    steps:
      - call: clCompileProgram(loaded)
        error: CL_INVALID_OPERATION
