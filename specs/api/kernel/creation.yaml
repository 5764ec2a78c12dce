description: Kernels are created from an executable, one by name or all at once, and each has arguments of its own.
source: |
  int helper(int x) { return x + 1; }
  kernel void store(global int *out, int value) { *out = value; }
  kernel void store_next(global int *out, int value) { *out = helper(value); }
cases:
  - name: by name
    call: made = clCreateKernel(program, "store_next")
    check:
      - made.function_name == "store_next"
      - made.num_args == 2
      - made.program == program
      - made.context == context
      - made.reference_count == 1

  - name: all at once
    buffers:
      out: int[1]
    steps:
      - call: kernels = clCreateKernelsInProgram(num_kernels_ret = &total)
        check:
          - total == 2
          - kernels[0].function_name != kernels[1].function_name
      - for: each in kernels
        steps:
          - run: each(out, int(5))
            expect:
              out: if(each.function_name == "store", 5, 6)

  - name: more room than needed
    call: kernels = clCreateKernelsInProgram(program, 5, num_kernels_ret = &total)
    check: total == 2

  - name: a program may have none
    source: int helper(int x) { return x + 1; }
    call: clCreateKernelsInProgram(program, 0, NULL, &total)
    check: total == 0

  - name: two of one name do not share arguments
    buffers:
      left: int[1]
      right: int[1]
    steps:
      - call: first = clCreateKernel(program, "store")
      - call: second = clCreateKernel(program, "store")
      - call: clSetKernelArg(first, 0, arg_value = left)
      - call: clSetKernelArg(first, 1, arg_value = int(1))
      - run: second(right, int(2))
      - call: clEnqueueTask(queue, first)
        expect:
          left: 1
          right: 2

  - name: references are counted
    steps:
      - call: made = clCreateKernel(program, "store")
      - call: clRetainKernel(made)
      - call: clRetainKernel(made)
        check: made.reference_count == 3
      - call: clReleaseKernel(made)
        check: made.reference_count == 2

  - name: a launch keeps its kernel alive
    requires: opencl >= 1.1
    buffers:
      out: int[1]
    steps:
      - call: made = clCreateKernel(program, "store")
      - call: clSetKernelArg(made, 0, arg_value = out)
      - call: clSetKernelArg(made, 1, arg_value = int(9))
      - call: gate = clCreateUserEvent()
      - call: clEnqueueTask(queue, made, event_wait_list = [gate])
      - call: clReleaseKernel(made)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect:
          out: 9

  - name: a name that is no kernel's
    matrix:
      NAME: [absent, helper, stor, STORE]
    call: refused = clCreateKernel(program, "${NAME}")
    error: CL_INVALID_KERNEL_NAME
    check: refused == NULL

  - name: a NULL name
    call: clCreateKernel(program, NULL)
    error: CL_INVALID_VALUE

  - name: too little room
    call: clCreateKernelsInProgram(program, 1)
    error: CL_INVALID_VALUE

  - name: a program that is not built
    matrix:
      CALL: ['clCreateKernel(unbuilt, "store")', clCreateKernelsInProgram(unbuilt)]
    steps:
      - call: unbuilt = clCreateProgramWithSource(strings = [source])
      - call: ${CALL}
        error: CL_INVALID_PROGRAM_EXECUTABLE

  - name: a NULL program
    matrix:
      CALL: ['clCreateKernel(NULL, "store")', clCreateKernelsInProgram(NULL)]
    call: ${CALL}
    error: CL_INVALID_PROGRAM

  - name: a NULL kernel has no references
    matrix:
      CALL: [clRetainKernel, clReleaseKernel]
    call: ${CALL}(NULL)
    error: CL_INVALID_KERNEL
