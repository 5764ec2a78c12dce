description: Each build of a program replaces all that the last build or compile left, and sees the headers of its time.
rule: clBuildProgram
import: making.yaml
texts:
  varying: |
    #ifndef VALUE
    #define VALUE 1
    #endif
    kernel void mark(global int *out) { *out = VALUE; }
  shifting: |
    #ifdef SECOND
    kernel __attribute__((reqd_work_group_size(1, 1, 1))) void shape(int value, global int *out) { *out = value; }
    kernel void young(void) {}
    kernel void younger(void) {}
    #else
    kernel void shape(global int *out) { *out = 1; }
    kernel void old(void) {}
    #endif
  including: |
    #include "value.h"
    kernel void mark(global int *out) { *out = VALUE; }
cases:
  - name: no options after some
    matrix:
      NONE: {null: 'NULL', empty: '""'}
    steps:
      - do: create(varying)
      - call: clBuildProgram(made, options = "-D VALUE=7")
      - do: gives(made, 7)
      - call: clBuildProgram(made, options = NONE)
      - do: gives(made, 1)
        check: made.build_options == ""

  - name: the same options again, and earlier ones
    steps:
      - do: create(varying)
      - for: value in [7, 7, 8, 7]
        steps:
          - call: clBuildProgram(made, options = "-D VALUE=${value}")
          - do: gives(made, value)

  - name: the latest options are recorded
    rule: program-build-info-table
    steps:
      - do: create(varying)
      - for: given in ["-D VALUE=7 -D UNUSED", "-D VALUE=8", ""]
        steps:
          - call: clBuildProgram(made, options = given)
            check: made.build_options == given

  - name: the options of a failed build are recorded
    rule: program-build-info-table
    steps:
      - do: create(varying)
      - call: clBuildProgram(made, options = "-D VALUE=7")
      - call: clBuildProgram(made, options = "-D VALUE=undeclared")
        error: CL_BUILD_PROGRAM_FAILURE
        check:
          - made.build_status == CL_BUILD_ERROR
          - made.build_options == "-D VALUE=undeclared"

  - name: after a success and a failure
    steps:
      - do: create(varying)
      - call: clBuildProgram(made, options = "-D VALUE=7")
      - call: clBuildProgram(made, options = "-D VALUE=undeclared")
        error: CL_BUILD_PROGRAM_FAILURE
      - call: clBuildProgram(made, options = "-D VALUE=8")
      - do: gives(made, 8)

  - name: after options that were refused
    steps:
      - do: create(varying)
      - call: clBuildProgram(made, options = "-D VALUE=7 -cl-no-such-option")
        error: [CL_INVALID_BUILD_OPTIONS, CL_BUILD_PROGRAM_FAILURE]
        check:
          - made.build_status != CL_BUILD_IN_PROGRESS && made.build_status != CL_BUILD_SUCCESS
          - len(made.build_log) >= 0
      - call: clBuildProgram(made)
      - do: gives(made, 1)

  - name: a failure fails again, also in another program
    steps:
      - for: turn in 0..2
        steps:
          - do: create(varying)
          - for: attempt in 0..2
            steps:
              - call: clBuildProgram(made, options = "-D VALUE=undeclared")
                error: CL_BUILD_PROGRAM_FAILURE
                check: len(made.build_log) > 0

  - name: a refused build leaves the kernels working
    steps:
      - do: create(varying)
      - call: clBuildProgram(made, options = "-D VALUE=7")
      - call: kept = clCreateKernel(made, "mark")
      - call: clBuildProgram(made, options = "-D VALUE=8")
        error: CL_INVALID_OPERATION
      - run: kept(out)
        expect: {out: 7}
      - do: gives(made, 7)

  - name: not until the last kernel has lost its last reference
    steps:
      - do: create(varying)
      - call: clBuildProgram(made)
      - call: kernels = clCreateKernelsInProgram(made)
      - call: named = clCreateKernel(made, "mark")
      - call: clRetainKernel(kernels[0])
      - for: each in [named, kernels[0], kernels[0]]
        steps:
          - call: clBuildProgram(made, options = "-D VALUE=7")
            error: CL_INVALID_OPERATION
          - call: clReleaseKernel(each)
      - call: clBuildProgram(made, options = "-D VALUE=7")
      - do: gives(made, 7)

  - name: counting kernels or failing to make one attaches none
    steps:
      - do: create(varying)
      - call: clBuildProgram(made)
      - call: clCreateKernelsInProgram(made, 0, NULL, &total)
      - call: clCreateKernel(made, "absent")
        error: CL_INVALID_KERNEL_NAME
      - call: clBuildProgram(made, options = "-D VALUE=7")
      - do: gives(made, 7)

  - name: the binary is the latest
    rule: program-info-table
    steps:
      - do: create(varying)
      - call: clBuildProgram(made, options = "-D VALUE=7")
        let: {early: made.binaries}
      - call: clBuildProgram(made, options = "-D VALUE=8")
      - call: late_copy = clCreateProgramWithBinary(binaries = made.binaries)
      - call: early_copy = clCreateProgramWithBinary(binaries = early)
      - call: clBuildProgram(late_copy)
      - call: clBuildProgram(early_copy)
      - do: gives(late_copy, 8)
      - do: gives(early_copy, 7)

  - name: a program from a binary is built twice
    steps:
      - do: create(varying)
      - call: clBuildProgram(made, options = "-D VALUE=7")
      - call: loaded = clCreateProgramWithBinary(binaries = made.binaries)
      - for: turn in 0..2
        steps:
          - call: clBuildProgram(loaded)
          - do: gives(loaded, 7)

  - name: the kernels are the latest
    rule: [clBuildProgram, program-info-table]
    requires: opencl >= 1.2
    steps:
      - do: create(shifting)
      - call: clBuildProgram(made)
        check: made.num_kernels == 2 && contains(made.kernel_names, "old")
      - call: clBuildProgram(made, options = "-D SECOND")
        check:
          - made.num_kernels == 3
          - len(made.kernel_names) == len("shape;young;younger") && not contains(made.kernel_names, "old")
      - call: clCreateKernel(made, "old")
        error: CL_INVALID_KERNEL_NAME
      - call: kernels = clCreateKernelsInProgram(made)
        check: len(kernels) == 3

  - name: a kernel's declaration is the latest
    steps:
      - do: create(shifting)
      - call: clBuildProgram(made)
      - call: shape = clCreateKernel(made, "shape")
        check: shape.num_args == 1 && shape.compile_work_group_size == [0, 0, 0]
      - run: shape(out)
        expect: {out: 1}
      - call: clFinish()
      - call: clReleaseKernel(shape)
      - call: clBuildProgram(made, options = "-D SECOND")
      - call: shape = clCreateKernel(made, "shape")
        check: shape.num_args == 2 && shape.compile_work_group_size == [1, 1, 1]
      - run: shape(int(9), out)
        local: 1
        expect: {out: 9}

  - name: argument information comes with a later build
    rule: clGetKernelArgInfo
    requires: opencl >= 1.2
    steps:
      - do: create(varying)
      - call: clBuildProgram(made)
      - call: clBuildProgram(made, options = "-cl-kernel-arg-info")
      - call: mark = clCreateKernel(made, "mark")
      - call: called = clGetKernelArgInfo(mark, 0, CL_KERNEL_ARG_NAME)
        check: called == "out"

  - name: programs of one source keep their own builds
    steps:
      - call: one = clCreateProgramWithSource(strings = [varying])
      - call: two = clCreateProgramWithSource(strings = [varying])
      - call: twin = clCreateProgramWithSource(strings = [varying])
      - call: clBuildProgram(one, options = "-D VALUE=7")
      - call: clBuildProgram(two, options = "-D VALUE=8")
      - call: clBuildProgram(twin, options = "-D VALUE=7")
      - do: gives(one, 7)
      - do: gives(two, 8)
      - call: clReleaseProgram(one)
      - do: gives(twin, 7)

  - name: a new program follows a released one
    description: It is likely to get the same handle, and its source has the same length.
    steps:
      - for: value in [7, 8, 7, 8]
        steps:
          - do: create("kernel void mark(global int *out) { *out = ${value}; }")
          - call: clBuildProgram(made)
          - do: gives(made, value)
          - call: clReleaseProgram(made)

  - name: a header file changes
    rule: [clBuildProgram, preprocessor-options]
    matrix:
      FRESH: {same-program: false, new-program: true}
    steps:
      - save: {value.h: '#include "deeper.h"', deeper.h: "#define VALUE 7"}
        do: create(including)
      - call: clBuildProgram(made, options = "-I ${scratch}")
      - do: gives(made, 7)
      - when: FRESH
        do: create(including)
      - save: {deeper.h: "#define VALUE 8"}
        call: clBuildProgram(made, options = "-I ${scratch}")
      - do: gives(made, 8)

  - name: a missing header file appears
    rule: [clBuildProgram, preprocessor-options]
    steps:
      - save: {other.h: ""}
        do: create(including)
      - call: clBuildProgram(made, options = "-I ${scratch}")
        error: CL_BUILD_PROGRAM_FAILURE
      - do: create(including)
      - save: {value.h: "#define VALUE 7"}
        call: clBuildProgram(made, options = "-I ${scratch}")
      - do: gives(made, 7)
