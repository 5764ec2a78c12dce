description: Whether a kernel takes a smaller last group is decided by its build, and survives a binary, link or clone.
rule: clEnqueueNDRangeKernel
timeout: 2m
requires:
  - opencl >= 2.0 && (opencl < 3.0 || device.non_uniform_work_group_support)
  - device.compiler_available && device.max_work_item_sizes[0] >= 2 && device.max_work_group_size >= 2
matrix:
  OPTION, ERROR: {free: ['', CL_SUCCESS], uniform: [-cl-uniform-work-group-size, CL_INVALID_WORK_GROUP_SIZE]}
texts:
  text: kernel void sizes(global int *out) { out[get_global_id(0) - 7] = get_local_size(0); }
  language: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
buffers:
  out: int[6] = 0
procedures:
  launch():
    - run: sizes(out)
      global: 5
      local: 2
      offset: 7
      error: ERROR
    - expect: {out: "if(ERROR == CL_SUCCESS, [2, 2, 2, 2, 1, 0][i], 0)"}
setup:
  - call: made = clCreateProgramWithSource(strings = [text])
cases:
  - name: a binary
    steps:
      - call: clBuildProgram(made, options = "${language} ${OPTION}")
      - call: loaded = clCreateProgramWithBinary(binaries = made.binaries)
      - call: clBuildProgram(loaded, options = "${language} ${OPTION}")
      - call: sizes = clCreateKernel(loaded, "sizes")
      - do: launch()

  - name: a link
    steps:
      - call: clCompileProgram(made, options = "${language} ${OPTION}")
      - call: linked = clLinkProgram(input_programs = [made])
      - call: sizes = clCreateKernel(linked, "sizes")
      - do: launch()

  - name: a clone
    requires: opencl >= 2.1
    steps:
      - call: clBuildProgram(made, options = "${language} ${OPTION}")
      - call: original = clCreateKernel(made, "sizes")
      - call: sizes = clCloneKernel(original)
      - do: launch()

  - name: a second build
    steps:
      - let: {opposite: 'if(ERROR == CL_SUCCESS, "-cl-uniform-work-group-size", "")'}
      - call: clBuildProgram(made, options = "${language} ${opposite}")
      - call: clBuildProgram(made, options = "${language} ${OPTION}")
      - call: sizes = clCreateKernel(made, "sizes")
      - do: launch()
