description: The queries of a program and of its build report each answer's size, refuse less room, and describe the program.
source: |
  int helper(int x) { return x + 1; }
  kernel void alpha(global int *out) { *out = helper(1); }
  kernel void beta(global int *out) { *out = helper(2); }
options: -D UNUSED
cases:
  - name: size
    matrix:
      GET, QUERY, SINCE:
        - [clGetProgramInfo, REFERENCE_COUNT, 1.0]
        - [clGetProgramInfo, CONTEXT, 1.0]
        - [clGetProgramInfo, NUM_DEVICES, 1.0]
        - [clGetProgramInfo, DEVICES, 1.0]
        - [clGetProgramInfo, SOURCE, 1.0]
        - [clGetProgramInfo, BINARY_SIZES, 1.0]
        - [clGetProgramInfo, BINARIES, 1.0]
        - [clGetProgramInfo, NUM_KERNELS, 1.2]
        - [clGetProgramInfo, KERNEL_NAMES, 1.2]
        - [clGetProgramInfo, SCOPE_GLOBAL_CTORS_PRESENT, 2.2]
        - [clGetProgramInfo, SCOPE_GLOBAL_DTORS_PRESENT, 2.2]
        - [clGetProgramBuildInfo, BUILD_STATUS, 1.0]
        - [clGetProgramBuildInfo, BUILD_OPTIONS, 1.0]
        - [clGetProgramBuildInfo, BUILD_LOG, 1.0]
        - [clGetProgramBuildInfo, BINARY_TYPE, 1.2]
        - [clGetProgramBuildInfo, BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, 2.0]
    requires: opencl >= SINCE
    steps:
      - call: ${GET}(param_name = CL_PROGRAM_${QUERY}, param_value_size_ret = &size)
        check: size > 0
      - call: ${GET}(param_name = CL_PROGRAM_${QUERY}, param_value_size = size + 64, param_value_size_ret = &again)
        check: again == size
      - call: ${GET}(param_name = CL_PROGRAM_${QUERY}, param_value_size = size - 1)
        error: CL_INVALID_VALUE

  - name: the source
    call: text = clGetProgramInfo(program, CL_PROGRAM_SOURCE, param_value_size_ret = &size)
    check:
      - text == source
      - size == len(source) + 1

  - name: the kernels
    requires: opencl >= 1.2
    check:
      - program.num_kernels == 2
      - program.kernel_names == "alpha;beta" || program.kernel_names == "beta;alpha"

  - name: OpenCL C has no constructors or destructors
    requires: opencl >= 2.2
    check:
      - not program.scope_global_ctors_present
      - not program.scope_global_dtors_present

  - name: the size of the program's variables
    requires: has("__opencl_c_program_scope_global_variables")
    source: |
      global int counters[100];
      kernel void tally(int which) { counters[which]++; }
      kernel void peek(global int *out, int which) { *out = counters[which]; }
    options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
    check: program.build_global_variable_total_size >= 100 * sizeof(int)

  - name: what only an executable knows
    matrix:
      QUERY, SINCE: [[NUM_KERNELS, 1.2], [KERNEL_NAMES, 1.2], [SCOPE_GLOBAL_CTORS_PRESENT, 2.2], [SCOPE_GLOBAL_DTORS_PRESENT, 2.2]]
    requires: opencl >= SINCE
    steps:
      - call: unbuilt = clCreateProgramWithSource(strings = [source])
      - call: clGetProgramInfo(unbuilt, CL_PROGRAM_${QUERY})
        # Since 3.0 the last two may also be CL_FALSE whatever the program.
        error: [CL_INVALID_PROGRAM_EXECUTABLE, 'if(SINCE == 2.2 && opencl >= 3.0, CL_SUCCESS, CL_INVALID_PROGRAM_EXECUTABLE)']

  - name: a wrong query name
    matrix:
      GET, QUERY: [[clGetProgramInfo, CL_PROGRAM_BUILD_STATUS], [clGetProgramBuildInfo, CL_PROGRAM_SOURCE]]
    call: ${GET}(param_name = QUERY)
    error: CL_INVALID_VALUE

  - name: a NULL program
    matrix:
      GET, QUERY: [[clGetProgramInfo, CL_PROGRAM_SOURCE], [clGetProgramBuildInfo, CL_PROGRAM_BUILD_STATUS]]
    call: ${GET}(NULL, param_name = QUERY)
    error: CL_INVALID_PROGRAM

  - name: a NULL device
    call: clGetProgramBuildInfo(program, NULL, CL_PROGRAM_BUILD_STATUS)
    error: CL_INVALID_DEVICE
