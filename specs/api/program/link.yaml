description: clLinkProgram joins objects and libraries into a new executable or library.
rule: clLinkProgram
requires: opencl >= 1.2
texts:
  caller: |
    uint twice_and_one(uint x);
    kernel void apply(global uint *data) { *data = twice_and_one(*data); }
  middle: |
    uint twice(uint x);
    uint twice_and_one(uint x) { return twice(x) + 1; }
  callee: uint twice(uint x) { return 2 * x; }
buffers:
  data: uint[1] = 20
setup:
  - call: top = clCreateProgramWithSource(strings = [caller])
  - call: mid = clCreateProgramWithSource(strings = [middle])
  - call: low = clCreateProgramWithSource(strings = [callee])
  - for: part in [top, mid, low]
    steps:
      - call: clCompileProgram(part)
cases:
  - name: objects, which the result outlives
    matrix:
      DEVICES, PARTS: [['NULL', '[top, mid, low]'], ['[device]', '[low, mid, top]']]
    steps:
      - call: linked = clLinkProgram(device_list = DEVICES, input_programs = PARTS)
        check:
          - linked.build_status == CL_BUILD_SUCCESS
          - linked.binary_type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE
          - linked.context == context
          - linked.devices == [device]
      - for: part in [top, mid, low]
        steps:
          - call: clReleaseProgram(part)
      - &applies
        run: apply(data)
        program: linked
        expect:
          data: 41

  - name: objects with and without signed arithmetic
    steps:
      - call: signed = clCreateProgramWithSource(strings = ["uint twice(uint x) { return 2 * (int)x; }"])
      - call: clCompileProgram(signed)
      - call: linked = clLinkProgram(input_programs = [top, mid, signed])
      - *applies

  - name: a library
    rule: _library_linking_options
    matrix:
      OPTIONS: [-create-library, -create-library -enable-link-options]
    steps:
      - call: library = clLinkProgram(options = "${OPTIONS}", input_programs = [mid, low])
        check: library.binary_type == CL_PROGRAM_BINARY_TYPE_LIBRARY
      - call: linked = clLinkProgram(input_programs = [top, library])
      - *applies

  - name: a library may leave a function to another
    rule: _library_linking_options
    tags: [slow]
    steps:
      - call: upper = clLinkProgram(options = "-create-library", input_programs = [mid])
      - call: lower = clLinkProgram(options = "-create-library", input_programs = [low])
      - call: linked = clLinkProgram(input_programs = [top, upper, lower])
      - *applies

  - name: a library has no kernels yet
    rule: clCreateKernel
    steps:
      - call: library = clLinkProgram(options = "-create-library", input_programs = [top, mid, low])
      - call: clCreateKernel(library, "apply")
        error: CL_INVALID_PROGRAM_EXECUTABLE

  - name: the options of an executable
    rule: program-linking-options
    # Earlier versions spell this link option -cl-no-signed-zeroes.
    requires: opencl >= 3.0 || "${OPTIONS}" != "-cl-no-signed-zeros"
    matrix:
      OPTIONS:
        relaxed math: -cl-denorms-are-zero -cl-unsafe-math-optimizations -cl-finite-math-only -cl-fast-relaxed-math
        no signed zeros: -cl-no-signed-zeros
    steps:
      - call: linked = clLinkProgram(input_programs = [top, mid, low], options = "${OPTIONS}")
      - *applies

  - name: the options are recorded
    rule: CL_PROGRAM_BUILD_OPTIONS
    call: library = clLinkProgram(options = "-create-library", input_programs = [low])
    check: library.build_options == "-create-library"

  - name: an object is saved and loaded
    rule: [clCreateProgramWithBinary, CL_PROGRAM_BINARY_TYPE]
    tags: [slow]
    steps:
      - call: loaded = clCreateProgramWithBinary(binaries = low.binaries)
        check: loaded.binary_type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT
      - call: linked = clLinkProgram(input_programs = [top, mid, loaded])
      - *applies

  - name: a library is saved and loaded
    rule: [clCreateProgramWithBinary, CL_PROGRAM_BINARY_TYPE]
    tags: [slow]
    steps:
      - call: library = clLinkProgram(options = "-create-library", input_programs = [mid, low])
      - call: loaded = clCreateProgramWithBinary(binaries = library.binaries)
        check: loaded.binary_type == CL_PROGRAM_BINARY_TYPE_LIBRARY
      - call: linked = clLinkProgram(input_programs = [top, loaded])
      - *applies

  - name: static functions of one name stay apart
    tags: [slow]
    texts:
      left: |
        static uint own(uint x) { return x + 20; }
        uint twice(uint x) { return own(x); }
      right: |
        static uint own(uint x) { return x + 1; }
        uint twice(uint x);
        uint twice_and_one(uint x) { return own(twice(x)); }
    steps:
      - call: first = clCreateProgramWithSource(strings = [left])
      - call: second = clCreateProgramWithSource(strings = [right])
      - call: clCompileProgram(first)
      - call: clCompileProgram(second)
      - call: linked = clLinkProgram(input_programs = [top, first, second])
      - *applies

  - name: a constant of another object
    steps:
      - call: defines = clCreateProgramWithSource(strings = ["constant uint factor = 2;"])
      - call: >-
          uses = clCreateProgramWithSource(strings = ["extern constant uint factor; uint twice(uint x) { return factor *
          x; }"])
      - call: clCompileProgram(defines)
      - call: clCompileProgram(uses)
      - call: linked = clLinkProgram(input_programs = [top, mid, uses, defines])
      - *applies

  - name: a function that is defined nowhere
    call: clLinkProgram(input_programs = [top, mid])
    error: CL_LINK_PROGRAM_FAILURE

  - name: a function that is defined twice
    # C leaves a second definition undefined, and asks for no diagnostic.
    tags: [advisory]
    steps:
      - call: again = clCreateProgramWithSource(strings = ["uint twice(uint x) { return x + x + 1; }"])
      - call: clCompileProgram(again)
      - call: clLinkProgram(input_programs = [top, mid, low, again])
        error: CL_LINK_PROGRAM_FAILURE

  - name: a part that was not compiled
    steps:
      - call: raw = clCreateProgramWithSource(strings = [callee])
      - call: clLinkProgram(input_programs = [top, mid, raw])
        error: CL_INVALID_OPERATION

  - name: the result cannot be built or compiled
    rule: ${CALL}
    matrix:
      CALL: [clBuildProgram, clCompileProgram]
    steps:
      - call: linked = clLinkProgram(input_programs = [top, mid, low])
      - call: ${CALL}(linked)
        error: CL_INVALID_OPERATION
