description: >-
  A build, compile or link with a callback leaves CL_BUILD_IN_PROGRESS for the right status, and calls back once, with
  the program and the user's data. clt fails a case whose callback gets other data.
rule: clBuildProgram
texts:
  good: kernel void mark(global int *out) { *out = 42; }
  malformed: kernel void mark(global int *out) { *out = undeclared; }
  unresolved: |
    int defined_nowhere(int x);
    kernel void mark(global int *out) { *out = defined_nowhere(*out); }
host:
  token: int[1]
buffers:
  out: int[1]
cases:
  - name: a build
    steps:
      - call: subject = clCreateProgramWithSource(strings = [good])
      - call: clBuildProgram(subject, pfn_notify = &finished, user_data = token)
      - &ends-in-success
        wait: subject.build_status != CL_BUILD_IN_PROGRESS && finished.count > 0
        check: subject.build_status == CL_BUILD_SUCCESS
      - &runs
        run: mark(out)
        program: subject
        expect:
          out: 42
      - &called-back-once
        check:
          - finished.count == 1
          - finished.object == subject

  - name: a failing build
    steps:
      - call: subject = clCreateProgramWithSource(strings = [malformed])
      - call: clBuildProgram(subject, pfn_notify = &finished, user_data = token)
        error: [CL_SUCCESS, CL_BUILD_PROGRAM_FAILURE]
      - &ends-in-error
        wait: subject.build_status != CL_BUILD_IN_PROGRESS && finished.count > 0
        check: subject.build_status == CL_BUILD_ERROR
      - *called-back-once

  - name: a compile
    rule: clCompileProgram
    requires: opencl >= 1.2
    steps:
      - call: subject = clCreateProgramWithSource(strings = [good])
      - call: clCompileProgram(subject, pfn_notify = &finished, user_data = token)
      - *ends-in-success
      - call: clLinkProgram(input_programs = [subject])
      - *called-back-once

  - name: a failing compile
    rule: clCompileProgram
    requires: opencl >= 1.2
    steps:
      - call: subject = clCreateProgramWithSource(strings = [malformed])
      - call: clCompileProgram(subject, pfn_notify = &finished, user_data = token)
        error: [CL_SUCCESS, CL_COMPILE_PROGRAM_FAILURE]
      - *ends-in-error
      - *called-back-once

  - name: a link
    rule: clLinkProgram
    requires: opencl >= 1.2
    steps:
      - call: part = clCreateProgramWithSource(strings = [good])
      - call: clCompileProgram(part)
      - call: subject = clLinkProgram(input_programs = [part], pfn_notify = &finished, user_data = token)
      - *ends-in-success
      - *runs
      - *called-back-once

  - name: a failing link
    rule: clLinkProgram
    requires: opencl >= 1.2
    setup: &failing-link
      - call: part = clCreateProgramWithSource(strings = [unresolved])
      - call: clCompileProgram(part)
      - call: subject = clLinkProgram(input_programs = [part], pfn_notify = &finished, user_data = token)
        error: [CL_SUCCESS, CL_LINK_PROGRAM_FAILURE]
    wait: finished.count > 0
    check: finished.count == 1

  - name: a failing link gives a program in error
    rule: clLinkProgram
    requires: opencl >= 1.2
    setup: *failing-link
    steps:
      - check: subject != NULL
      - *ends-in-error
      - *called-back-once
