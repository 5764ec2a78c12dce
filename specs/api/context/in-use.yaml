description: A context owns what it was given, and serves its objects to the end, beside other contexts and after them.
rule: [clCreateContext, clReleaseContext]
timeout: 2m
texts:
  varying: kernel void mark(global int *out) { *out = VALUE; }
procedures:
  # Binds `commands`, `target` and `mark`.
  furnish(own, value):
    - call: commands = clCreateCommandQueue(own, device)
    - call: target = clCreateBuffer(own, size = 4)
    - call: built = clCreateProgramWithSource(own, strings = [varying])
    - call: clBuildProgram(built, options = "-D VALUE=${value}")
    - call: mark = clCreateKernel(built, "mark")
    - call: clReleaseProgram(built)
    - call: clSetKernelArg(mark, 0, arg_value = target)
  gives(value):
    - call: clEnqueueTask(commands, mark)
    - call: clEnqueueReadBuffer(commands, target, ptr = got)
      expect: {got: value}
  clear():
    - call: clFinish(commands)
    - call: clReleaseCommandQueue(commands)
    - call: clReleaseMemObject(target)
    - call: clReleaseKernel(mark)
host:
  got: int[1]
cases:
  - name: a program is built and run after its context's release
    requires: device.compiler_available
    steps:
      - call: own = clCreateContext()
      - call: commands = clCreateCommandQueue(own, device)
      - call: target = clCreateBuffer(own, size = 4)
      - call: built = clCreateProgramWithSource(own, strings = [varying])
      - call: clReleaseContext(own)
      - call: clBuildProgram(built, options = "-D VALUE=7")
      - call: mark = clCreateKernel(built, "mark")
      - call: clSetKernelArg(mark, 0, arg_value = target)
      - do: gives(7)

  - name: a context follows a released one, with the same program and then another
    steps:
      - for: value in [7, 7, 8]
        steps:
          - call: own = clCreateContext()
          - do: furnish(own, value)
          - do: gives(value)
          - do: clear()
          - call: clReleaseContext(own)

  - name: a context outlives another that had the same program
    steps:
      - do: furnish(context, 7)
        let: {kept: "[commands, target, mark]"}
      - call: own = clCreateContext()
      - do: furnish(own, 7)
      - do: gives(7)
      - do: clear()
      - call: clReleaseContext(own)
        let: {commands: "kept[0]", target: "kept[1]", mark: "kept[2]"}
      - write: {got: poison}
        do: gives(7)

  - name: it lasts as long as a kernel of
    rule: [clReleaseContext, clSetContextDestructorCallback]
    requires: opencl >= 3.0 && device.compiler_available
    matrix:
      ORIGIN: [source, binary, link]
    steps:
      - call: own = clCreateContext()
      - call: clSetContextDestructorCallback(own, &destroyed)
      - call: first = clCreateProgramWithSource(own, strings = [varying])
      - when: '"${ORIGIN}" == "link"'
        steps:
          - call: clCompileProgram(first, options = "-D VALUE=7")
          - call: built = clLinkProgram(own, input_programs = [first])
      - when: '"${ORIGIN}" == "binary"'
        steps:
          - call: clBuildProgram(first, options = "-D VALUE=7")
          - call: built = clCreateProgramWithBinary(own, binaries = first.binaries)
          - call: clBuildProgram(built)
      - when: '"${ORIGIN}" == "source"'
        steps:
          - call: clBuildProgram(first, options = "-D VALUE=7")
          - call: clRetainProgram(first)
            let: {built: first}
      - call: mark = clCreateKernel(built, "mark")
      - call: clReleaseProgram(first)
      - call: clReleaseProgram(built)
      - call: clReleaseContext(own)
        check: destroyed.count == 0 && mark.function_name == "mark"
      - call: clReleaseKernel(mark)
        wait: destroyed.count == 1

  - name: its properties are overwritten
    rule: context-info-table
    steps:
      - call: first = clCreateContext([CL_CONTEXT_PLATFORM, platform])
      - write: {listed: first.properties}
        call: own = clCreateContext(listed)
      - write: {listed: 0}
        check: own.properties == first.properties
    host:
      listed: long[3]
    requires: sizeof(size_t) == 8

  - name: a property that is neither true nor false
    rule: clCreateContext
    requires: opencl >= 1.2
    call: clCreateContext([CL_CONTEXT_PLATFORM, platform, CL_CONTEXT_INTEROP_USER_SYNC, 2])
    error: CL_INVALID_PROPERTY

  - name: from several types at once
    rule: clCreateContextFromType
    requires: device.type != CL_DEVICE_TYPE_CUSTOM
    call: >-
      own = clCreateContextFromType([CL_CONTEXT_PLATFORM, platform],
      CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR)
    check: count(each == device for each in own.devices) == 1
