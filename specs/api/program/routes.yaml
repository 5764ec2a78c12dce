description: A kernel behaves and describes itself alike, by whatever route its program and the kernel object were made.
rule: [clCreateProgramWithBinary, clLinkProgram, clCloneKernel]
timeout: 2m
requires: [opencl >= 1.2, device.compiler_available]
matrix:
  ROUTE:
    - binary
    - binary_of_a_binary
    - binary_of_a_link
    - link_of_a_binary
    - library
    - binary_library
    - clone
texts:
  # The second part alone defines what the kernels call, and has a kernel of its own. Both have signed
  # arithmetic, since a mix is the subject of another case.
  head: |
    typedef struct { char tag; uint body[3]; } Record;
    uint look_up(uint n);
    void tell(uint n);
    constant uint near[3] = {1000, 2000, 3000};
    kernel __attribute__((reqd_work_group_size(1, 1, 1))) __attribute__((vec_type_hint(uint4)))
    void work(global uint *out, local volatile uint *room, Record record, constant uint *given) {
      local volatile uint own[64];
      uint at = get_global_id(0) - get_global_offset(0);
      for (uint n = 0; n < 64; n++) room[n] = given[1];
      for (uint n = 0; n < 64; n++) own[n] = record.body[2];
      barrier(CLK_LOCAL_MEM_FENCE);
      out[at] = near[at] + look_up(at) + room[at] + own[63 - at] + 10000 * get_global_id(0) + EXTRA;
      if (record.tag) tell(at);
    }
  tail: |
    constant uint far[3] = {100, 200, 300};
    uint look_up(uint n) { return far[2 + ((int)n - 2)]; }
    void tell(uint n) { if (n == 2) printf("told %u %s\n", n, "once"); }
    kernel void idle(global uint *unused) {}
  flags: -D EXTRA=4 -cl-kernel-arg-info
types:
  Record: struct { char tag; uint body[3]; }
procedures:
  build():
    - call: made = clCreateProgramWithSource(strings = [head, tail])
    - call: clBuildProgram(made, options = flags)
  compile():
    - call: upper = clCreateProgramWithSource(strings = [head])
    - call: lower = clCreateProgramWithSource(strings = [tail])
    - call: clCompileProgram(upper, options = flags)
    - call: clCompileProgram(lower, options = flags)
  reload():
    - call: loaded = clCreateProgramWithBinary(binaries = made.binaries)
    - call: clReleaseProgram(made)
      let: {made: loaded}

  by_binary():
    - do: build()
    - do: reload()
    - call: clBuildProgram(made)
  by_binary_of_a_binary():
    - do: by_binary()
    - do: reload()
    - call: clBuildProgram(made, options = flags)
  by_link():
    - do: compile()
    - call: made = clLinkProgram(input_programs = [upper, lower])
  by_binary_of_a_link():
    - do: by_link()
    - do: reload()
    - call: clBuildProgram(made)
  by_link_of_a_binary():
    - do: compile()
    - call: first = clCreateProgramWithBinary(binaries = lower.binaries)
    - call: second = clCreateProgramWithBinary(binaries = upper.binaries)
      check: second.binary_type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT
    - call: made = clLinkProgram(input_programs = [first, second])
  by_library():
    - do: compile()
    - call: inner = clLinkProgram(options = "-create-library", input_programs = [upper])
    - call: outer = clLinkProgram(options = "-create-library", input_programs = [lower, inner])
    - call: made = clLinkProgram(input_programs = [outer])
  by_binary_library():
    - do: compile()
    - call: made = clLinkProgram(options = "-create-library", input_programs = [lower])
    - do: reload()
      check: made.binary_type == CL_PROGRAM_BINARY_TYPE_LIBRARY
    - call: made = clLinkProgram(input_programs = [upper, made])
  by_clone():
    - requires: opencl >= 2.1
      do: build()
buffers:
  out: uint[3]
  given: uint[2] = 10, 20
setup:
  - do: by_${ROUTE}()
  - call: work = clCreateKernel(made, "work")
  - when: '"${ROUTE}" == "clone"'
    call: work = clCloneKernel(work)
cases:
  - name: it keeps its shape, runs and prints
    steps:
      - check:
          - made.binary_type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE
          - made.num_kernels == 2
          - made.kernel_names == "work;idle" || made.kernel_names == "idle;work"
          - work.function_name == "work" && work.num_args == 4 && work.program == made
          - work.compile_work_group_size == [1, 1, 1]
          - work.local_mem_size >= 256
      - call: clSetKernelArg(work, 0, arg_value = out)
      - call: clSetKernelArg(work, 1, 256, NULL)
      - call: clSetKernelArg(work, 2, arg_value = Record(0, [1, 2, 50]))
      - call: clSetKernelArg(work, 3, arg_value = given)
      - call: clEnqueueNDRangeKernel(queue, work, 1, NULL, [2], [2])
        error: [CL_INVALID_WORK_GROUP_SIZE, 'if(device.max_work_item_sizes[0] < 2, CL_INVALID_WORK_ITEM_SIZE,
          CL_INVALID_WORK_GROUP_SIZE)']
      - run: work(out, local(uint[64]), Record(0, [1, 2, 50]), given)
        global: 3
        local: 1
        offset: 5
        expect: {out: 1100 * (i + 1) + 74 + 10000 * (5 + i)}
      - run: work(out, local(uint[64]), Record(1, [1, 2, 50]), given)
        global: 3
        local: 1
        offset: 5
        stdout: "told 2 once\n"

  - name: its arguments are described
    description: A binary or a library need not keep this, but what it tells must be true.
    rule: clGetKernelArgInfo
    matrix:
      ROUTE: [binary, library, clone]
    steps:
      - when: '"${ROUTE}" != "clone"'
        steps:
          - call: clGetKernelArgInfo(work, 0, CL_KERNEL_ARG_NAME, 0, NULL, &size)
            error: [CL_SUCCESS, CL_KERNEL_ARG_INFO_NOT_AVAILABLE]
          # A refusal leaves the size unwritten, or zero.
          - requires: size > 0 && size < 1000
      - for: n in 0..4
        steps:
          - call: called = clGetKernelArgInfo(work, n, CL_KERNEL_ARG_NAME)
            check: called == ["out", "room", "record", "given"][n]
          - call: spelt = clGetKernelArgInfo(work, n, CL_KERNEL_ARG_TYPE_NAME)
            check: spelt == ["uint*", "uint*", "Record", "uint*"][n]
      - call: space = clGetKernelArgInfo(work, 1, CL_KERNEL_ARG_ADDRESS_QUALIFIER)
        check: space == CL_KERNEL_ARG_ADDRESS_LOCAL
      - call: qualifiers = clGetKernelArgInfo(work, 1, CL_KERNEL_ARG_TYPE_QUALIFIER)
        check: qualifiers == CL_KERNEL_ARG_TYPE_VOLATILE

  - name: both attributes are told
    description: A linked program may count as one that is not from source, and then tells none.
    rule: kernel-info-table
    matrix:
      ROUTE: [link, clone]
    steps:
      - requires: '"${ROUTE}" == "clone" || work.attributes != ""'
        check: contains(work.attributes, "reqd_work_group_size") && contains(work.attributes, "vec_type_hint")
