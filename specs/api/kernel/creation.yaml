description: Kernels are created from an executable, one by name or all at once, and each has arguments of its own.
rule: clCreateKernel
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
    rule: clCreateKernelsInProgram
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
    rule: clCreateKernelsInProgram
    call: kernels = clCreateKernelsInProgram(program, 5, num_kernels_ret = &total)
    check: total == 2

  - name: a program may have none
    rule: clCreateKernelsInProgram
    source: int helper(int x) { return x + 1; }
    call: clCreateKernelsInProgram(program, 0, NULL, &total)
    check: total == 0

  - name: two of one name do not share arguments
    rule: clSetKernelArg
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
    rule: [clRetainKernel, clReleaseKernel]
    steps:
      - call: made = clCreateKernel(program, "store")
      - call: clRetainKernel(made)
      - call: clRetainKernel(made)
        check: made.reference_count == 3
      - call: clReleaseKernel(made)
        check: made.reference_count == 2

  - name: a launch keeps its kernel alive
    rule: clReleaseKernel
    # Releasing anything but an event is undefined while a command waits for a user event.
    tags: [advisory]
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

  - name: queued launches keep their kernel alive
    rule: clReleaseKernel
    buffers:
      out: int[1]
    steps:
      - call: made = clCreateKernel(program, "store")
      - call: clSetKernelArg(made, 0, arg_value = out)
      - for: value in 0..50
        steps:
          - call: clSetKernelArg(made, 1, arg_value = int(value))
          - call: clEnqueueTask(queue, made)
      - call: clReleaseKernel(made)
        expect:
          out: 49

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
    rule: clCreateKernelsInProgram
    call: clCreateKernelsInProgram(program, 1)
    error: CL_INVALID_VALUE

  - name: a program that is not built
    rule: ${CALL}
    matrix:
      CALL, ARGUMENTS:
        by name: [clCreateKernel, 'unbuilt, "store"']
        all at once: [clCreateKernelsInProgram, unbuilt]
    steps:
      - call: unbuilt = clCreateProgramWithSource(strings = [source])
      - call: ${CALL}(${ARGUMENTS})
        error: CL_INVALID_PROGRAM_EXECUTABLE

  - name: a NULL program
    rule: ${CALL}
    matrix:
      CALL, ARGUMENTS:
        by name: [clCreateKernel, 'NULL, "store"']
        all at once: [clCreateKernelsInProgram, 'NULL']
    call: ${CALL}(${ARGUMENTS})
    error: CL_INVALID_PROGRAM

  - name: a NULL kernel has no references
    rule: ${CALL}
    matrix:
      CALL: [clRetainKernel, clReleaseKernel]
    call: ${CALL}(NULL)
    error: CL_INVALID_KERNEL
