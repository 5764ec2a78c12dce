description: clLinkProgram refuses bad arguments before it starts, and then returns NULL.
rule: clLinkProgram
requires: opencl >= 1.2
source: kernel void mark(global int *out) { *out = 1; }
setup:
  - call: part = clCreateProgramWithSource(strings = [source])
  - call: clCompileProgram(part)
check: linked == NULL
cases:
  - name: a NULL context
    call: linked = clLinkProgram(NULL, input_programs = [part])
    error: CL_INVALID_CONTEXT

  - name: a bad list of devices
    matrix:
      COUNT, DEVICES, ERROR:
        - [1, 'NULL', CL_INVALID_VALUE]
        - [0, '[device]', CL_INVALID_VALUE]
        - [1, '[NULL]', CL_INVALID_DEVICE]
    call: linked = clLinkProgram(context, COUNT, DEVICES, input_programs = [part])
    error: ERROR

  - name: a bad list of programs
    matrix:
      COUNT, PARTS, ERROR:
        neither: [0, 'NULL', CL_INVALID_VALUE]
        no list: [1, 'NULL', CL_INVALID_VALUE]
        a count of zero: [0, '[part]', CL_INVALID_VALUE]
        a NULL program: [2, '[part, NULL]', CL_INVALID_PROGRAM]
    call: linked = clLinkProgram(num_input_programs = COUNT, input_programs = PARTS)
    error: ERROR

  - name: bad options
    rule: [clLinkProgram, linker-options]
    matrix:
      OPTIONS: [-cl-no-such-option, -enable-link-options]
    call: linked = clLinkProgram(options = "${OPTIONS}", input_programs = [part])
    error: CL_INVALID_LINKER_OPTIONS

  - name: user data without a callback
    call: linked = clLinkProgram(input_programs = [part], user_data = int(1))
    error: CL_INVALID_VALUE

  - name: a part of another context
    requires: opencl >= 3.1
    steps:
      - call: other = clCreateContext()
      - call: linked = clLinkProgram(other, input_programs = [part])
        error: CL_INVALID_CONTEXT
        check: linked == NULL
