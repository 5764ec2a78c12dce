description: clCompileProgram makes an object from a source, its options and the headers that come with it.
rule: clCompileProgram
requires: opencl >= 1.2
source: |
  #include "tens.h"
  #include "nested/ones.h"
  kernel void mark(global int *out) { *out = HUNDREDS + TENS + ONES; }
texts:
  simple: kernel void mark(global int *out) { *out = 1; }
setup:
  - call: main = clCreateProgramWithSource(strings = [source])
  - call: plain = clCreateProgramWithSource(strings = [simple])
  - call: tens = clCreateProgramWithSource(strings = ["#define TENS 20\n"])
  - call: ones = clCreateProgramWithSource(strings = ["#define ONES 3\n"])
cases:
  - name: it makes an object
    rule: [clCompileProgram, program-build-info-table]
    call: clCompileProgram(plain, options = "-D UNUSED=1")
    check:
      - plain.build_status == CL_BUILD_SUCCESS
      - plain.binary_type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT
      - plain.build_options == "-D UNUSED=1"

  - name: an object has no kernels yet
    rule: clCreateKernel
    steps:
      - call: clCompileProgram(plain)
      - call: clCreateKernel(plain, "mark")
        error: CL_INVALID_PROGRAM_EXECUTABLE

  - name: headers and options are used
    buffers:
      out: int[1]
    steps:
      - call: >-
          clCompileProgram(main, options = "-D HUNDREDS=100", input_headers = [tens, ones],
          header_include_names = ["tens.h", "nested/ones.h"])
      - &links
        call: linked = clLinkProgram(input_programs = [main])
      - &gives-123
        run: mark(out)
        program: linked
        expect:
          out: 123

  - name: the first header of a name is used
    buffers:
      out: int[1]
    steps:
      - call: other = clCreateProgramWithSource(strings = ["#define TENS 90\n"])
      - call: >-
          clCompileProgram(main, options = "-D HUNDREDS=100", input_headers = [tens, other, ones],
          header_include_names = ["tens.h", "tens.h", "nested/ones.h"])
      - *links
      - *gives-123

  - name: a header includes another
    tags: [slow]
    buffers:
      out: int[1]
    steps:
      - call: outer = clCreateProgramWithSource(strings = ["#include \"inner.h\"\n#define HUNDREDS 100\n"])
      - call: >-
          clCompileProgram(main, input_headers = [outer, ones, tens],
          header_include_names = ["tens.h", "nested/ones.h", "inner.h"])
      - *links
      - *gives-123

  - name: a missing header
    call: clCompileProgram(main, options = "-D HUNDREDS=100", input_headers = [tens], header_include_names = ["tens.h"])
    error: CL_COMPILE_PROGRAM_FAILURE
    check:
      - main.build_status == CL_BUILD_ERROR
      - len(main.build_log) > 0

  - name: not while it has kernels
    steps:
      - call: clBuildProgram(plain)
      - call: clCreateKernel(plain, "mark")
      - call: clCompileProgram(plain)
        error: CL_INVALID_OPERATION

  - name: an unknown option
    call: clCompileProgram(plain, options = "-cl-no-such-option")
    error: CL_INVALID_COMPILER_OPTIONS

  - name: a NULL program
    call: clCompileProgram(NULL)
    error: CL_INVALID_PROGRAM

  - name: a bad list of devices
    matrix:
      COUNT, DEVICES, ERROR:
        - [1, 'NULL', CL_INVALID_VALUE]
        - [0, '[device]', CL_INVALID_VALUE]
        - [1, '[NULL]', CL_INVALID_DEVICE]
    call: clCompileProgram(plain, COUNT, DEVICES)
    error: ERROR

  - name: headers and their count disagree
    matrix:
      COUNT, HEADERS, NAMES:
        - [0, '[tens]', 'NULL']
        - [0, 'NULL', '["tens.h"]']
        - [1, '[tens]', 'NULL']
        - [1, 'NULL', '["tens.h"]']
    call: clCompileProgram(plain, num_input_headers = COUNT, input_headers = HEADERS, header_include_names = NAMES)
    error: CL_INVALID_VALUE

  - name: a header of another context
    requires: opencl >= 3.1
    steps:
      - let: {other: new_context(device)}
      - call: foreign = clCreateProgramWithSource(other, strings = ["#define TENS 20\n"])
      - call: clCompileProgram(plain, input_headers = [foreign], header_include_names = ["tens.h"])
        error: CL_INVALID_CONTEXT

  - name: user data without a callback
    call: clCompileProgram(plain, user_data = int(1))
    error: CL_INVALID_VALUE
