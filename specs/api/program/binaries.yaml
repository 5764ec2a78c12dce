description: A program's binary holds all that its build decided, and clCreateProgramWithBinary refuses anything else.
rule: clCreateProgramWithBinary
source: |
  constant int table[3] = {10, 20, 30};
  kernel void look_up(global int *out) { out[get_global_id(0)] = table[get_global_id(0)] + EXTRA; }
  kernel __attribute__((reqd_work_group_size(2, 1, 1))) void pairs(global int *out) { *out = 0; }
options: -D EXTRA=4
cases:
  - name: it runs as it was built
    rule: [CL_PROGRAM_BINARIES, clBuildProgram]
    matrix:
      OPTIONS: ['NULL', '"-D EXTRA=4"']
    buffers:
      out: int[3]
    steps:
      - call: loaded = clCreateProgramWithBinary(binaries = program.binaries)
      - call: clReleaseProgram()
      - call: clBuildProgram(loaded, options = OPTIONS)
      - &looks-up
        run: look_up(out)
        global: 3
        program: loaded
        expect:
          out: [14, 24, 34]

  - name: it can be saved and loaded again
    rule: [CL_PROGRAM_BINARIES, clBuildProgram]
    tags: [slow]
    buffers:
      out: int[3]
    steps:
      - call: once = clCreateProgramWithBinary(binaries = program.binaries)
      - call: clBuildProgram(once)
      - call: loaded = clCreateProgramWithBinary(binaries = once.binaries)
      - call: clBuildProgram(loaded)
      - *looks-up

  - name: it is an executable as soon as it is loaded
    rule: CL_PROGRAM_BINARY_TYPE
    requires: opencl >= 1.2
    call: loaded = clCreateProgramWithBinary(binaries = program.binaries)
    check: loaded.binary_type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE

  - name: it is not built as soon as it is loaded
    rule: CL_PROGRAM_BUILD_STATUS
    call: loaded = clCreateProgramWithBinary(binaries = program.binaries)
    check: loaded.build_status == CL_BUILD_NONE

  - name: its kernels keep their shape in another context
    steps:
      - call: other = clCreateContext()
      - call: loaded = clCreateProgramWithBinary(other, binaries = program.binaries)
        check:
          - loaded.context == other
          - loaded.devices == [device]
      - call: clBuildProgram(loaded)
      - call: pairs = clCreateKernel(loaded, "pairs")
        check:
          - pairs.num_args == 1
          - pairs.compile_work_group_size == [2, 1, 1]

  - name: the sizes are those of the binaries
    rule: CL_PROGRAM_BINARY_SIZES
    check: len(program.binaries[0]) == program.binary_sizes[0] && program.binary_sizes[0] > 0

  - name: what is no binary
    let:
      junk: uchar[256] = i
    call: refused = clCreateProgramWithBinary(binaries = [junk], binary_status = &statuses)
    error: CL_INVALID_BINARY
    check:
      - refused == NULL
      - statuses == [CL_INVALID_BINARY]

  - name: a NULL context
    call: clCreateProgramWithBinary(NULL, binaries = program.binaries)
    error: CL_INVALID_CONTEXT

  - name: a bad list of devices
    matrix:
      COUNT, DEVICES, ERROR:
        - [1, 'NULL', CL_INVALID_VALUE]
        - [0, '[device]', CL_INVALID_VALUE]
        - [1, '[NULL]', CL_INVALID_DEVICE]
    call: clCreateProgramWithBinary(context, COUNT, DEVICES, binaries = program.binaries)
    error: ERROR

  - name: a missing binary or length
    matrix:
      LENGTHS, BINARIES:
        - ['NULL', program.binaries]
        - ['[0]', program.binaries]
        - [program.binary_sizes, 'NULL']
        - [program.binary_sizes, '[NULL]']
    call: clCreateProgramWithBinary(lengths = LENGTHS, binaries = BINARIES)
    error: CL_INVALID_VALUE

  - name: an empty binary is reported in its status
    call: clCreateProgramWithBinary(lengths = [0], binaries = program.binaries, binary_status = &statuses)
    error: CL_INVALID_VALUE
    check: statuses == [CL_INVALID_VALUE]
