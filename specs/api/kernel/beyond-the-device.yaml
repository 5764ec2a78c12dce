description: >-
  A kernel that wants more local memory than the device has may be refused. Making all the program's kernels at once is
  then refused too, and never succeeds with one of them missing.
rule: clCreateKernelsInProgram
requires: [device.compiler_available, device.local_mem_type != CL_NONE]
texts:
  greedy: |
    kernel void modest(global int *words) { *words = 1; }
    kernel void hoard(global int *words) {
      local volatile int own[${device.local_mem_size / 2}];
      own[*words] = 1;
      *words = own[words[1]];
    }
steps:
  - call: made = clCreateProgramWithSource(strings = [greedy])
  - call: clBuildProgram(made)
    error: [CL_SUCCESS, CL_BUILD_PROGRAM_FAILURE, CL_OUT_OF_RESOURCES]
  - requires: made.build_status == CL_BUILD_SUCCESS
    call: alone = clCreateKernel(made, "hoard")
    error: [CL_SUCCESS, CL_OUT_OF_RESOURCES]
  - when: alone == NULL
    call: clCreateKernelsInProgram(made, 2)
    error: CL_OUT_OF_RESOURCES
  - when: alone != NULL
    call: kernels = clCreateKernelsInProgram(made, 2)
    check: ["kernels[0] != NULL", "kernels[1] != NULL"]
