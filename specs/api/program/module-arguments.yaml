description: A kernel from a module need not describe its arguments, but what it tells is true, also in a clone.
rule: clGetKernelArgInfo
requires: [opencl >= 2.1, has("SPIR-V")]
source: kernel void stage(global int *out, local int *room, int amount) { *room = amount; *out = *room; }
matrix:
  OPTIONS: {plain: '""', asked: '"-cl-kernel-arg-info"'}
steps:
  - call: module = clCreateProgramWithIL(il = spirv(source))
  - call: clBuildProgram(module, options = OPTIONS)
  - call: stage = clCreateKernel(module, "stage")
    check: stage.num_args == 3
  - call: copy = clCloneKernel(stage)
  - for: subject in [stage, copy]
    steps:
      - for: n in 0..3
        steps:
          - for: query in [CL_KERNEL_ARG_NAME, CL_KERNEL_ARG_TYPE_NAME, CL_KERNEL_ARG_TYPE_QUALIFIER,
              CL_KERNEL_ARG_ACCESS_QUALIFIER]
            steps:
              - call: clGetKernelArgInfo(subject, n, query, 256)
                error: &told_or_not [CL_SUCCESS, CL_KERNEL_ARG_INFO_NOT_AVAILABLE]
          - call: clGetKernelArgInfo(subject, n, CL_KERNEL_ARG_ADDRESS_QUALIFIER, 0, NULL, &size)
            error: *told_or_not
          # A refusal leaves the size unwritten, or zero.
          - when: size == 4
            call: space = clGetKernelArgInfo(subject, n, CL_KERNEL_ARG_ADDRESS_QUALIFIER)
            check: >-
              space == [CL_KERNEL_ARG_ADDRESS_GLOBAL, CL_KERNEL_ARG_ADDRESS_LOCAL, CL_KERNEL_ARG_ADDRESS_PRIVATE][n]
