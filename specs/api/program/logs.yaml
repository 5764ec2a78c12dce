description: The log is that of the program's latest build or compile, whole, and as long as its size says.
rule: program-build-info-table
timeout: 2m
requires: device.compiler_available
matrix:
  CALL, FAILURE, SINCE:
    build: [clBuildProgram, '[CL_BUILD_PROGRAM_FAILURE]', 1.0]
    compile: [clCompileProgram, '[CL_COMPILE_PROGRAM_FAILURE, CL_BUILD_PROGRAM_FAILURE]', 1.2]
texts:
  # C99 has a compiler show the text of an #error.
  faulty: |
    #if WHICH == 1
    #error conspicuous 100%s%n%d
    #elif WHICH == 2
    #error remarkable
    #endif
    kernel void idle(void) {}
setup:
  - requires: opencl >= SINCE
    call: made = clCreateProgramWithSource(strings = [faulty])
  - call: ${CALL}(made, options = "-D WHICH=1")
    error: FAILURE
cases:
  - name: it holds the message, and can be read twice
    steps:
      - call: log = clGetProgramBuildInfo(made, device, CL_PROGRAM_BUILD_LOG, param_value_size_ret = &size)
        check:
          - contains(log, "conspicuous 100%s%n%d")
          - size == len(log) + 1
      - call: again = clGetProgramBuildInfo(made, device, CL_PROGRAM_BUILD_LOG, size + 100)
        check: again == log
      - call: clGetProgramBuildInfo(made, device, CL_PROGRAM_BUILD_LOG, size - 1)
        error: CL_INVALID_VALUE

  - name: another failure replaces it
    steps:
      - check: contains(made.build_log, "conspicuous")
      - call: ${CALL}(made, options = "-D WHICH=2")
        error: FAILURE
        check: contains(made.build_log, "remarkable") && not contains(made.build_log, "conspicuous")

  - name: a success replaces it
    call: ${CALL}(made, options = "-D WHICH=0")
    check: not contains(made.build_log, "conspicuous")

  - name: another program has its own
    steps:
      - call: other = clCreateProgramWithSource(strings = [faulty])
      - call: ${CALL}(other, options = "-D WHICH=2")
        error: FAILURE
        check:
          - contains(made.build_log, "conspicuous") && not contains(made.build_log, "remarkable")
          - contains(other.build_log, "remarkable") && not contains(other.build_log, "conspicuous")

  - name: an error shows after many warnings
    let:
      WARNINGS: join(["#warning ${join([n for m in 0..60], " ")}\n" for n in 1000..1250], "")
    steps:
      - call: wordy = clCreateProgramWithSource(strings = [WARNINGS, faulty])
      - call: ${CALL}(wordy, options = "-D WHICH=2")
        error: FAILURE
      # Where #warning is itself an error, the compiler may give up early.
      - requires: not matches(wordy.build_log, "(?i)too many errors|error limit")
        let: {shown: 'contains(wordy.build_log, "remarkable")'}
        check: shown
