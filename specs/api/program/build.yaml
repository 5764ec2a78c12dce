description: clBuildProgram makes an executable with the options given, and records the outcome of the latest build.
rule: clBuildProgram
source: |
  #ifndef VALUE
  #define VALUE 1
  #endif
  kernel void mark(global int *out) { *out = VALUE; }
setup:
  - call: fresh = clCreateProgramWithSource(strings = [source])
cases:
  - name: it makes an executable
    matrix:
      DEVICES: ['NULL', '[device]']
    buffers:
      out: int[1]
    steps:
      - call: clBuildProgram(fresh, device_list = DEVICES)
        check:
          - fresh.build_status == CL_BUILD_SUCCESS
          - opencl < 1.2 || fresh.binary_type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE
      - run: mark(out)
        program: fresh
        expect:
          out: 1

  - name: the options are recorded
    rule: CL_PROGRAM_BUILD_OPTIONS
    call: clBuildProgram(fresh, options = "-D VALUE=7 -cl-mad-enable")
    check: fresh.build_options == "-D VALUE=7 -cl-mad-enable"

  - name: a second build replaces the first
    buffers:
      out: int[1]
    steps:
      - for: value in [7, 8]
        steps:
          - call: clBuildProgram(fresh, options = "-D VALUE=${value}")
          - call: mark = clCreateKernel(fresh, "mark")
          - run: mark(out)
            expect:
              out: value
          - call: clFinish()
          - call: clReleaseKernel(mark)

  - name: a failure leaves a status and a log
    rule: [CL_PROGRAM_BUILD_STATUS, CL_PROGRAM_BUILD_LOG]
    call: clBuildProgram(fresh, options = "-D VALUE=undeclared")
    error: CL_BUILD_PROGRAM_FAILURE
    check:
      - fresh.build_status == CL_BUILD_ERROR
      - len(fresh.build_log) > 0

  - name: a failure leaves no kernels
    rule: clCreateKernel
    steps:
      - call: clBuildProgram(fresh, options = "-D VALUE=undeclared")
        error: CL_BUILD_PROGRAM_FAILURE
      - call: clCreateKernel(fresh, "mark")
        error: CL_INVALID_PROGRAM_EXECUTABLE

  - name: a failed build can be repeated
    buffers:
      out: int[1]
    steps:
      - call: clBuildProgram(fresh, options = "-D VALUE=undeclared")
        error: CL_BUILD_PROGRAM_FAILURE
      - call: clBuildProgram(fresh, options = "-D VALUE=7")
        check: fresh.build_status == CL_BUILD_SUCCESS
      - run: mark(out)
        program: fresh
        expect:
          out: 7

  - name: not while it has kernels
    steps:
      - call: clBuildProgram(fresh)
      - call: mark = clCreateKernel(fresh, "mark")
      - call: clBuildProgram(fresh)
        error: CL_INVALID_OPERATION
      - call: clReleaseKernel(mark)
      - call: clBuildProgram(fresh)

  - name: an unknown option
    call: clBuildProgram(fresh, options = "-cl-no-such-option")
    error: CL_INVALID_BUILD_OPTIONS

  - name: an unknown language
    rule: opencl-c-version
    call: clBuildProgram(fresh, options = "-cl-std=CL9.9")
    error: [CL_INVALID_BUILD_OPTIONS, CL_BUILD_PROGRAM_FAILURE]

  - name: a NULL program
    call: clBuildProgram(NULL)
    error: CL_INVALID_PROGRAM

  - name: a bad list of devices
    matrix:
      COUNT, DEVICES, ERROR:
        - [1, 'NULL', CL_INVALID_VALUE]
        - [0, '[device]', CL_INVALID_VALUE]
        - [1, '[NULL]', CL_INVALID_DEVICE]
    call: clBuildProgram(fresh, COUNT, DEVICES)
    error: ERROR

  - name: user data without a callback
    call: clBuildProgram(fresh, user_data = int(1))
    error: CL_INVALID_VALUE
