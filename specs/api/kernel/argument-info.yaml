description: With -cl-kernel-arg-info, clGetKernelArgInfo tells how each argument was declared.
rule: clGetKernelArgInfo
requires: opencl >= 1.2
options: -cl-kernel-arg-info
source: |
  typedef struct { int a; } Record;
  struct Tagged { int a; };
  kernel void declared(global float *plain, constant int4 *table, local volatile uint *shared,
                       global const short *restrict narrow, global char *const fixed, const unsigned int amount,
                       float2 pair, Record record, global struct Tagged *tagged) {}
  #ifdef __IMAGE_SUPPORT__
  kernel void pictured(read_only image2d_t from, write_only image2d_t to,
                       ${if(device.image3d_max_depth > 0, "image3d_t", "image2d_t")} volume, sampler_t how) {}
  #endif
setup:
  - call: subject = clCreateKernel(program, "declared")
cases:
  - name: names and address spaces
    rule: kernel-argument-info-table
    let:
      names: '["plain", "table", "shared", "narrow", "fixed", "amount", "pair", "record", "tagged"]'
      spaces: >-
        [CL_KERNEL_ARG_ADDRESS_GLOBAL, CL_KERNEL_ARG_ADDRESS_CONSTANT, CL_KERNEL_ARG_ADDRESS_LOCAL,
        CL_KERNEL_ARG_ADDRESS_GLOBAL, CL_KERNEL_ARG_ADDRESS_GLOBAL, CL_KERNEL_ARG_ADDRESS_PRIVATE,
        CL_KERNEL_ARG_ADDRESS_PRIVATE, CL_KERNEL_ARG_ADDRESS_PRIVATE, CL_KERNEL_ARG_ADDRESS_GLOBAL]
    steps:
      - for: n in 0..9
        steps:
          - call: called = clGetKernelArgInfo(subject, n, CL_KERNEL_ARG_NAME, param_value_size_ret = &size)
            check:
              - called == names[n]
              - size == len(called) + 1
          - call: space = clGetKernelArgInfo(subject, n, CL_KERNEL_ARG_ADDRESS_QUALIFIER)
            check: space == spaces[n]
          - call: access = clGetKernelArgInfo(subject, n, CL_KERNEL_ARG_ACCESS_QUALIFIER)
            check: access == CL_KERNEL_ARG_ACCESS_NONE

  - name: the type
    rule: [CL_KERNEL_ARG_TYPE_NAME, CL_KERNEL_ARG_TYPE_QUALIFIER]
    matrix:
      INDEX, TYPE, QUALIFIERS:
        pointer: [0, float*, CL_KERNEL_ARG_TYPE_NONE]
        constant: [1, int4*, CL_KERNEL_ARG_TYPE_CONST]
        volatile: [2, uint*, CL_KERNEL_ARG_TYPE_VOLATILE]
        const and restrict: [3, short*, CL_KERNEL_ARG_TYPE_CONST | CL_KERNEL_ARG_TYPE_RESTRICT]
        const pointer: [4, char*, CL_KERNEL_ARG_TYPE_NONE]
        const value: [5, uint, CL_KERNEL_ARG_TYPE_NONE]
        vector: [6, float2, CL_KERNEL_ARG_TYPE_NONE]
        struct: [7, Record, CL_KERNEL_ARG_TYPE_NONE]
    steps:
      - call: spelt = clGetKernelArgInfo(subject, INDEX, CL_KERNEL_ARG_TYPE_NAME)
        check: spelt == "${TYPE}"
      - call: qualifiers = clGetKernelArgInfo(subject, INDEX, CL_KERNEL_ARG_TYPE_QUALIFIER)
        check: qualifiers == QUALIFIERS

  - name: images and samplers
    rule: [CL_KERNEL_ARG_TYPE_NAME, CL_KERNEL_ARG_ACCESS_QUALIFIER]
    requires: [device.image_support, INDEX != 2 || device.image3d_max_depth > 0]
    matrix:
      INDEX, TYPE, ACCESS:
        - [0, image2d_t, READ_ONLY]
        - [1, image2d_t, WRITE_ONLY]
        - [2, image3d_t, READ_ONLY]
        - [3, sampler_t, NONE]
    steps:
      - call: pictured = clCreateKernel(program, "pictured")
      - call: spelt = clGetKernelArgInfo(pictured, INDEX, CL_KERNEL_ARG_TYPE_NAME)
        check: spelt == "${TYPE}"
      - call: access = clGetKernelArgInfo(pictured, INDEX, CL_KERNEL_ARG_ACCESS_QUALIFIER)
        check: access == CL_KERNEL_ARG_ACCESS_${ACCESS}

  - name: it survives a compile and a link
    steps:
      - call: part = clCreateProgramWithSource(strings = [source])
      - call: clCompileProgram(part, options = "-cl-kernel-arg-info")
      - call: linked = clLinkProgram(input_programs = [part])
      - call: subject = clCreateKernel(linked, "declared")
      - call: called = clGetKernelArgInfo(subject, 1, CL_KERNEL_ARG_NAME)
        check: called == "table"

  - name: without the option it may be missing
    options: -D UNUSED
    call: clGetKernelArgInfo(subject, 1, CL_KERNEL_ARG_NAME, 64)
    error: [CL_SUCCESS, CL_KERNEL_ARG_INFO_NOT_AVAILABLE]

  - name: a binary need not keep it
    steps:
      - call: loaded = clCreateProgramWithBinary(binaries = program.binaries)
      - call: clBuildProgram(loaded)
      - call: subject = clCreateKernel(loaded, "declared")
      - call: clGetKernelArgInfo(subject, 1, CL_KERNEL_ARG_NAME, 64)
        error: [CL_SUCCESS, CL_KERNEL_ARG_INFO_NOT_AVAILABLE]

  - name: too little room
    matrix:
      QUERY, BYTES: [[NAME, 6], [TYPE_NAME, 7], [ADDRESS_QUALIFIER, 4], [ACCESS_QUALIFIER, 4], [TYPE_QUALIFIER, 8]]
    call: clGetKernelArgInfo(subject, 0, CL_KERNEL_ARG_${QUERY}, BYTES - 1)
    error: CL_INVALID_VALUE

  - name: a kernel without arguments builds
    rule: [clBuildProgram, clGetKernelArgInfo]
    source: kernel void idle(void) {}
    setup: []
    call: idle = clCreateKernel(program, "idle")
    check: idle.num_args == 0

  - name: an index past the last
    call: clGetKernelArgInfo(subject, 9, CL_KERNEL_ARG_NAME)
    error: CL_INVALID_ARG_INDEX

  - name: a wrong query name
    call: clGetKernelArgInfo(subject, 0, CL_KERNEL_NUM_ARGS)
    error: CL_INVALID_VALUE

  - name: a NULL kernel
    call: clGetKernelArgInfo(NULL, 0, CL_KERNEL_ARG_NAME)
    error: CL_INVALID_KERNEL
