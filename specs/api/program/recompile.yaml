description: A program can be compiled any number of times, and an object linked any number of times.
rule: [clCompileProgram, clLinkProgram]
import: making.yaml
requires: opencl >= 1.2
texts:
  varying: |
    #ifndef VALUE
    #define VALUE 1
    #endif
    kernel void mark(global int *out) { *out = VALUE; }
  including: |
    #include "value.h"
    kernel void mark(global int *out) { *out = VALUE; }
  caller: |
    uint number(void);
    kernel void mark(global uint *out) { *out = number(); }
  callee: uint number(void) { return VALUE; }
procedures:
  compile_with(subject, header):
    - call: heading = clCreateProgramWithSource(strings = [header])
    - call: clCompileProgram(subject, input_headers = [heading], header_include_names = ["value.h"])
    - call: clReleaseProgram(heading)
  # These bind `top` and `low`.
  make_parts():
    - call: top = clCreateProgramWithSource(strings = [caller])
    - call: low = clCreateProgramWithSource(strings = [callee])
    - call: clCompileProgram(top)
    - call: clCompileProgram(low, options = "-D VALUE=7")
cases:
  - name: again
    matrix:
      OPTIONS, RESULT: {alike: ['"-D VALUE=7"', 7], otherwise: ['"-D VALUE=8"', 8], without-options: ['NULL', 1]}
    steps:
      - do: create(varying)
      - call: clCompileProgram(made, options = "-D VALUE=7")
      - call: clCompileProgram(made, options = OPTIONS)
        check: made.binary_type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT
      - do: link_gives([made], RESULT)

  - name: after a failure, and failing after that
    steps:
      - do: create(varying)
      - &fails
        call: clCompileProgram(made, options = "-D VALUE=undeclared")
        error: [CL_COMPILE_PROGRAM_FAILURE, CL_BUILD_PROGRAM_FAILURE]
        check: made.build_status == CL_BUILD_ERROR
      - call: clCompileProgram(made, options = "-D VALUE=7")
        check: made.build_status == CL_BUILD_SUCCESS && made.build_options == "-D VALUE=7"
      - do: link_gives([made], 7)
      - *fails

  - name: after a build
    steps:
      - do: create(varying)
      - call: clBuildProgram(made, options = "-D VALUE=7")
      - do: gives(made, 7)
      - call: clCompileProgram(made, options = "-D VALUE=8")
        check: made.binary_type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT
      - do: link_gives([made], 8)

  - name: before a build
    rule: [clCompileProgram, clBuildProgram]
    steps:
      - do: create(varying)
      - call: clCompileProgram(made, options = "-D VALUE=8")
      - call: clBuildProgram(made, options = "-D VALUE=7")
        check: made.binary_type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE
      - do: gives(made, 7)

  - name: with another header of the same name
    matrix:
      FRESH: {same-program: false, new-program: true}
    steps:
      - do: create(including)
      - do: compile_with(made, "#define VALUE 7\n")
      - do: link_gives([made], 7)
      - when: FRESH
        do: create(including)
      - do: compile_with(made, "#define VALUE 8\n")
      - do: link_gives([made], 8)

  - name: without the header that it had
    matrix:
      FRESH: {same-program: false, new-program: true}
    steps:
      - do: create(including)
      - do: compile_with(made, "#define VALUE 7\n")
      - when: FRESH
        do: create(including)
      - call: clCompileProgram(made)
        error: [CL_COMPILE_PROGRAM_FAILURE, CL_BUILD_PROGRAM_FAILURE]

  - name: one header serves twice, and before a file of its name
    steps:
      - save: {value.h: "#define VALUE 8"}
        call: header = clCreateProgramWithSource(strings = ["#define VAL", "UE 7"])
      - for: turn in 0..2
        steps:
          - do: create(including)
          - call: clCompileProgram(made, options = "-I ${scratch}", input_headers = [header],
              header_include_names = ["value.h"])
          - do: link_gives([made], 7)

  - name: an earlier link keeps the earlier object
    steps:
      - do: make_parts()
      - call: early = clLinkProgram(input_programs = [top, low])
      - call: held = clCreateKernel(early, "mark")
      - call: clCompileProgram(low, options = "-D VALUE=8")
      - do: link_gives([top, low], 8)
      - run: held(out)
        expect: {out: 7}

  - name: a link leaves its parts as they were
    steps:
      - do: make_parts()
      - do: link_gives([top, low], 7)
        check:
          - all(part.binary_type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT for part in [top, low])
          - low.build_options == "-D VALUE=7"
      - call: clReleaseProgram(linked)
      - do: link_gives([low, top], 7)

  - name: one object is linked with two others
    steps:
      - do: make_parts()
      - do: create(callee)
      - call: clCompileProgram(made, options = "-D VALUE=8")
      - do: link_gives([top, low], 7)
      - do: link_gives([top, made], 8)

  - name: a link after one that failed
    steps:
      - do: make_parts()
      - call: clLinkProgram(input_programs = [top])
        error: any
      - do: link_gives([top, low], 7)

  - name: a library serves twice, and outlives its part
    rule: [clLinkProgram, _library_linking_options]
    steps:
      - do: make_parts()
      - call: library = clLinkProgram(options = "-create-library", input_programs = [low])
      - call: clReleaseProgram(low)
      - do: link_gives([top, library], 7)
      - do: link_gives([library, top], 7)
        check: linked.binary_type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE

  - name: a link goes by the latest kernels
    rule: [clLinkProgram, program-info-table]
    steps:
      - do: create("kernel void NAME(void) {}")
      - for: called in ["early", "late"]
        steps:
          - call: clCompileProgram(made, options = "-D NAME=${called}")
          - call: linked = clLinkProgram(input_programs = [made])
            check: linked.kernel_names == called
