description: Nothing is cut short in a program with long texts or names, or many strings, kernels, headers or parts.
import: making.yaml
functions:
  repeated(text, times): join([text for n in 0..times], "")
let:
  LONG_NAME: repeated("a_long_name_", 25)
cases:
  - name: two sources of a megabyte that differ only in the middle
    rule: clCreateProgramWithSource
    let:
      FILLER: repeated(concat("// ", repeated("filler ", 100), "\n"), 800)
    steps:
      - for: value in [7, 8]
        steps:
          - let:
              text: concat(FILLER, "kernel void mark(global int *out) { *out = ${value}; }\n", FILLER)
          - do: create(text)
            let: {same: made.source == text}
            check: same
          - call: clBuildProgram(made)
          - do: gives(made, value)

  - name: 5,000 strings, which split the tokens
    rule: clCreateProgramWithSource
    let:
      PARTS: >-
        concat(["ker", "nel void ma", "rk(global int *out) { *out = 4", "2"],
        [if(n % 2 == 0, "\n", "") for n in 0..5000], ["; }"])
    steps:
      - call: made = clCreateProgramWithSource(strings = PARTS)
        check: len(made.source) == len(join(PARTS, ""))
      - call: clBuildProgram(made)
      - do: gives(made, 42)

  - name: 300 kernels
    rule: [clCreateKernelsInProgram, clCreateKernel, program-info-table]
    requires: opencl >= 1.2
    let:
      NAMES: '["one_of_many_kernels_${n}" for n in 0..300]'
    steps:
      - do: create(join(["kernel void ${NAMES[n]}(global int *out) { *out = ${n}; }" for n in 0..300], "\n"))
      - call: clBuildProgram(made)
        let: {listed: '";${made.kernel_names};"'}
        check:
          - made.num_kernels == 300
          - len(listed) == len(join(NAMES, ";")) + 2
          - all(contains(listed, ";${each};") for each in NAMES)
      - call: kernels = clCreateKernelsInProgram(made)
        let: {found: '";${join([each.function_name for each in kernels], ";")};"'}
        check: len(kernels) == 300 && all(contains(found, ";${each};") for each in NAMES)
      # The first name is the start of the second.
      - for: n in [29, 299]
        steps:
          - call: chosen = clCreateKernel(made, NAMES[n])
          - run: chosen(out)
            expect: {out: n}

  - name: kernels whose names differ only after
    rule: [clCreateKernel, kernel-info-table]
    matrix:
      TIMES: {120-characters: 10, 300-characters: 25, 1200-characters: 100}
    let:
      STEM: repeated("a_long_name_", TIMES)
    steps:
      - do: create(join(["kernel void ${STEM}${n}(global int *out) { *out = ${n}; }" for n in 7..9], "\n"))
      - call: clBuildProgram(made)
      - for: n in 7..9
        steps:
          - call: chosen = clCreateKernel(made, "${STEM}${n}")
            check: chosen.function_name == "${STEM}${n}"
          - run: chosen(out)
            expect: {out: n}

  - name: long names of an argument and its type
    rule: clGetKernelArgInfo
    requires: opencl >= 1.2
    steps:
      - do: create("typedef struct { int a; } T${LONG_NAME}; kernel void mark(global T${LONG_NAME} *${LONG_NAME}) {}")
      - call: clBuildProgram(made, options = "-cl-kernel-arg-info")
      - call: mark = clCreateKernel(made, "mark")
      - call: called = clGetKernelArgInfo(mark, 0, CL_KERNEL_ARG_NAME)
        check: called == LONG_NAME
      - call: spelt = clGetKernelArgInfo(mark, 0, CL_KERNEL_ARG_TYPE_NAME)
        check: spelt == "T${LONG_NAME}*"

  - name: 70 buffers, described and launched twice
    rule: [clSetKernelArg, clGetKernelArgInfo]
    requires: opencl >= 1.2 && device.max_parameter_size >= 1024
    host:
      contents: int[1] = 0
    steps:
      - do: >-
          create(concat("kernel void mark(global int *out", join([", global int *in${n}" for n in 1..71], ""),
          ") { *out = 0", join(["+ ${n} * *in${n}" for n in 1..71], ""), "; }"))
      - call: clBuildProgram(made, options = "-cl-kernel-arg-info")
      - call: mark = clCreateKernel(made, "mark")
      - call: called = clGetKernelArgInfo(mark, 70, CL_KERNEL_ARG_NAME)
        check: called == "in70" && mark.num_args == 71
      - call: clSetKernelArg(mark, 0, arg_value = out)
      - for: n in 1..71
        steps:
          - write: {contents: n}
            call: input = clCreateBuffer(flags = CL_MEM_COPY_HOST_PTR, host_ptr = contents)
          - when: n == 70
            call: clEnqueueTask(queue, mark)
            error: CL_INVALID_KERNEL_ARGS
          - call: clSetKernelArg(mark, n, arg_value = input)
      - for: turn in 0..2
        steps:
          - write: {out: poison}
            call: clEnqueueTask(queue, mark)
            expect: {out: sum(n * n for n in 1..71)}

  - name: a binary with a large table
    rule: clCreateProgramWithBinary
    requires: device.max_constant_buffer_size >= 65536
    let:
      TABLE: int[15000] = random(0, 1 << 30)
    buffers:
      copy: int[15000]
    steps:
      - do: >-
          create(concat("constant int table[] = {", join([v for v in TABLE], ",\n"),
          "}; kernel void dump(global int *out) { out[get_global_id(0)] = table[get_global_id(0)]; }"))
      - call: clBuildProgram(made)
      - call: loaded = clCreateProgramWithBinary(binaries = made.binaries)
      - call: clBuildProgram(loaded)
      - run: dump(copy)
        program: loaded
        global: len(copy)
        expect: {copy: TABLE}

  - name: 70 headers
    rule: clCompileProgram
    requires: opencl >= 1.2
    steps:
      - let: {headers: "[]"}
      - for: n in 0..70
        carry: [headers]
        steps:
          - do: create("total += ${n * n};\n")
            let: {headers: "concat(headers, [made])"}
      - do: >-
          create(concat("kernel void mark(global int *out) { int total = 0;\n",
          join(["#include \"part${n}.h\"\n" for n in 0..70], ""), "*out = total; }"))
      - call: clCompileProgram(made, input_headers = headers, header_include_names = ["part${n}.h" for n in 0..70])
      - do: link_gives([made], sum(n * n for n in 0..70))

  - name: a large header, and long names that end alike
    rule: clCompileProgram
    requires: opencl >= 1.2
    let:
      FOLDER: repeated("a_rather_deep_folder/", 14)
    steps:
      - call: one = clCreateProgramWithSource(strings = ["#define TENS 40\n"])
      - call: two = clCreateProgramWithSource(strings = [repeated("// Filler.\n", 10000), "#define ONES 2\n"])
      - do: >-
          create(concat("#include \"${FOLDER}one/value.h\"\n#include \"${FOLDER}two/value.h\"\n",
          "kernel void mark(global int *out) { *out = TENS + ONES; }"))
      - call: >-
          clCompileProgram(made, input_headers = [two, one],
          header_include_names = ["${FOLDER}two/value.h", "${FOLDER}one/value.h"])
      - do: link_gives([made], 42)

  - name: 70 parts, of which the first and the last matter
    rule: clLinkProgram
    requires: opencl >= 1.2
    steps:
      - do: compile("uint number(void); kernel void mark(global uint *out) { *out = number(); }")
        let: {parts: "[made]"}
      - do: compile("typedef int Unused;")
      # Copies of a binary cost less than as many compiles.
      - for: n in 0..68
        carry: [parts]
        steps:
          - call: blank = clCreateProgramWithBinary(binaries = made.binaries)
            let: {parts: "concat(parts, [blank])"}
      - do: compile("uint number(void) { return 7; }")
      - do: link_gives(concat(parts, [made]), 7)

  - name: 20 parts that all matter
    rule: clLinkProgram
    tags: [slow]
    requires: opencl >= 1.2
    steps:
      - let: {parts: "[]"}
      - for: n in 1..20
        carry: [parts]
        steps:
          - do: compile("static uint own(void) { return ${n}; } uint part${n}(void) { return own(); }")
            let: {parts: "concat(parts, [made])"}
      - do: >-
          compile(concat(join(["uint part${n}(void);" for n in 1..20], ""),
          "kernel void mark(global uint *out) { *out = ", join(["part${n}()" for n in 1..20], "+"), "; }"))
      - do: link_gives(concat(parts, [made]), 190)
