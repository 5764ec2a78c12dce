description: >-
  -cl-std selects the language, -w and -Werror decide what a warning does, and other options add information or limits.
rule: opencl-c-version
cases:
  - name: version
    matrix:
      STD, NUMBER: [[CL1.2, 120], [CL2.0, 200], [CL3.0, 300], [CL3.1, 310]]
    requires: has("${STD}")
    options: -cl-std=${STD}
    source: |
      kernel void report(global int *out) { *out = __OPENCL_C_VERSION__; }
    buffers: {out: "int[1]"}
    run: report(out)
    expect: {out: NUMBER}
  - name: version-1.1
    description: >-
      OpenCL C 1.1 has no version macro of its own, but a compiler that defines one may not claim a later version.
    requires: has("CL1.1")
    options: -cl-std=CL1.1
    source: |
      #if __OPENCL_C_VERSION__ > 110
      #error The language is too new.
      #endif
      kernel void report(global int *out) { *out = CL_VERSION_1_1; }
    buffers: {out: "int[1]"}
    run: report(out)
    expect: {out: 110}
  - name: warning-as-error
    description: No warning is mandatory, so this applies where the compiler shows one.
    rule: _options_to_request_or_suppress_warnings
    # NVIDIA's cache keeps no log, so a second run would see no warning and skip.
    env: {CUDA_CACHE_DISABLE: "1"}
    source: &warns |
      #warning conspicuous
      kernel void report(global int *out) { *out = 1; }
    steps:
      - call: plain = clCreateProgramWithSource(strings = source)
      - {call: clBuildProgram(plain), error: any}
      - requires: [plain.build_status == CL_BUILD_SUCCESS, 'contains(plain.build_log, "conspicuous")']
        call: strict = clCreateProgramWithSource(strings = source)
      - call: clBuildProgram(strict, options = "-Werror")
        error: CL_BUILD_PROGRAM_FAILURE
      # The option holds for that build alone. The macro keeps a cache from answering for the first build.
      - call: later = clCreateProgramWithSource(strings = source)
      - call: clBuildProgram(later, options = "-DLATER")
  - name: warnings-inhibited
    rule: _options_to_request_or_suppress_warnings
    options: -w
    source: *warns
    check: not contains(program.build_log, "conspicuous")
  - name: argument-names
    rule: _options_for_querying_kernel_argument_information
    requires: opencl >= 1.2
    options: -cl-kernel-arg-info
    source: |
      kernel void report(global int *conspicuous) { *conspicuous = 1; }
    steps:
      - call: report = clCreateKernel(kernel_name = "report")
      - call: given = clGetKernelArgInfo(report, 0, CL_KERNEL_ARG_NAME)
        check: given == "conspicuous"
  - name: uniform-groups
    rule: [optimization-options, clEnqueueNDRangeKernel]
    requires: has("CL2.0") || has("CL3.0")
    options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")} -cl-uniform-work-group-size
    source: |
      kernel void report(global int *out) { out[get_global_id(0)] = 1; }
    buffers: {out: "int[8]"}
    run: report(out)
    global: 7
    local: 4
    error: CL_INVALID_WORK_GROUP_SIZE
  - name: harmless
    description: These options must be accepted, and change nothing in a plain kernel.
    rule: [_options_for_debugging_your_program, optimization-options]
    matrix:
      OPTION, SINCE: [[-g, 2.0], [-cl-no-subgroup-ifp, 2.1]]
    requires: opencl >= SINCE
    options: ${OPTION}
    source: |
      kernel void report(global int *out) { *out = 1; }
    buffers: {out: "int[1]"}
    run: report(out)
    expect: {out: 1}
