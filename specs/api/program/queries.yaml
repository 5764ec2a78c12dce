description: >-
  The queries of a program and of its build report each answer's size, refuse less room, and describe the program.
rule: ${GET}
source: |
  int helper(int x) { return x + 1; }
  kernel void alpha(global int *out) { *out = helper(1); }
  kernel void beta(global int *out) { *out = helper(2); }
options: -D UNUSED
cases:
  - name: size
    rule: ["CL_PROGRAM_${QUERY}", "${GET}"]
    matrix:
      GET, QUERY, SINCE:
        REFERENCE_COUNT: [clGetProgramInfo, REFERENCE_COUNT, 1.0]
        CONTEXT: [clGetProgramInfo, CONTEXT, 1.0]
        NUM_DEVICES: [clGetProgramInfo, NUM_DEVICES, 1.0]
        DEVICES: [clGetProgramInfo, DEVICES, 1.0]
        SOURCE: [clGetProgramInfo, SOURCE, 1.0]
        BINARY_SIZES: [clGetProgramInfo, BINARY_SIZES, 1.0]
        BINARIES: [clGetProgramInfo, BINARIES, 1.0]
        NUM_KERNELS: [clGetProgramInfo, NUM_KERNELS, 1.2]
        KERNEL_NAMES: [clGetProgramInfo, KERNEL_NAMES, 1.2]
        SCOPE_GLOBAL_CTORS_PRESENT: [clGetProgramInfo, SCOPE_GLOBAL_CTORS_PRESENT, 2.2]
        SCOPE_GLOBAL_DTORS_PRESENT: [clGetProgramInfo, SCOPE_GLOBAL_DTORS_PRESENT, 2.2]
        BUILD_STATUS: [clGetProgramBuildInfo, BUILD_STATUS, 1.0]
        BUILD_OPTIONS: [clGetProgramBuildInfo, BUILD_OPTIONS, 1.0]
        BUILD_LOG: [clGetProgramBuildInfo, BUILD_LOG, 1.0]
        BINARY_TYPE: [clGetProgramBuildInfo, BINARY_TYPE, 1.2]
        BUILD_GLOBAL_VARIABLE_TOTAL_SIZE: [clGetProgramBuildInfo, BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, 2.0]
    requires: opencl >= SINCE
    steps:
      - call: ${GET}(param_name = CL_PROGRAM_${QUERY}, param_value_size_ret = &size)
        check: size > 0
      - call: ${GET}(param_name = CL_PROGRAM_${QUERY}, param_value_size = size + 64, param_value_size_ret = &again)
        check: again == size
      - call: ${GET}(param_name = CL_PROGRAM_${QUERY}, param_value_size = size - 1)
        error: CL_INVALID_VALUE

  - name: the source
    rule: CL_PROGRAM_SOURCE
    call: text = clGetProgramInfo(program, CL_PROGRAM_SOURCE, param_value_size_ret = &size)
    check:
      - text == source
      - size == len(source) + 1

  - name: the kernels
    rule: [CL_PROGRAM_NUM_KERNELS, CL_PROGRAM_KERNEL_NAMES]
    requires: opencl >= 1.2
    check:
      - program.num_kernels == 2
      - program.kernel_names == "alpha;beta" || program.kernel_names == "beta;alpha"

  - name: OpenCL C has no constructors or destructors
    rule: [CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT, CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT]
    requires: opencl >= 2.2
    check:
      - not program.scope_global_ctors_present
      - not program.scope_global_dtors_present

  - name: the size of the program's variables
    rule: CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE
    requires: has("__opencl_c_program_scope_global_variables")
    source: |
      global int counters[100];
      kernel void tally(int which) { counters[which]++; }
      kernel void peek(global int *out, int which) { *out = counters[which]; }
    options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
    check: program.build_global_variable_total_size >= 100 * sizeof(int)

  - name: what only an executable knows
    rule: clGetProgramInfo
    matrix:
      QUERY, SINCE:
        - [NUM_KERNELS, 1.2]
        - [KERNEL_NAMES, 1.2]
        - [SCOPE_GLOBAL_CTORS_PRESENT, 2.2]
        - [SCOPE_GLOBAL_DTORS_PRESENT, 2.2]
    requires: opencl >= SINCE
    steps:
      - call: unbuilt = clCreateProgramWithSource(strings = [source])
      - call: clGetProgramInfo(unbuilt, CL_PROGRAM_${QUERY})
        # Since 3.0 the last two may also be CL_FALSE whatever the program.
        error:
          - CL_INVALID_PROGRAM_EXECUTABLE
          - 'if(SINCE == 2.2 && opencl >= 3.0, CL_SUCCESS, CL_INVALID_PROGRAM_EXECUTABLE)'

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
    rule: clGetProgramBuildInfo
    call: clGetProgramBuildInfo(program, NULL, CL_PROGRAM_BUILD_STATUS)
    error: CL_INVALID_DEVICE
