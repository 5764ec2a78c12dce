description: A program counts its references, and lives while it has any, or any kernels.
rule: clSetProgramReleaseCallback
source: kernel void mark(global int *out) { *out = 42; }
cases:
  - name: references are counted
    rule: [clRetainProgram, clReleaseProgram]
    steps:
      - call: made = clCreateProgramWithSource(strings = [source])
      - call: clRetainProgram(made)
      - call: clRetainProgram(made)
        check: made.reference_count == 3
      - call: clReleaseProgram(made)
        check: made.reference_count == 2

  - name: a kernel keeps its program alive
    rule: clReleaseProgram
    buffers:
      out: int[1]
    steps:
      - call: mark = clCreateKernel(kernel_name = "mark")
      - call: clReleaseProgram()
      - run: mark(out)
        expect:
          out: 42

  - name: a NULL program has no references
    rule: ${CALL}
    matrix:
      CALL: [clRetainProgram, clReleaseProgram]
    call: ${CALL}(NULL)
    error: CL_INVALID_PROGRAM

  - name: release callbacks come in reverse order
    requires: opencl == 2.2
    steps:
      - call: clSetProgramReleaseCallback(program, &first)
      - call: clSetProgramReleaseCallback(program, &second)
        check: first.count == 0
      - call: clReleaseProgram()
        wait: first.count > 0
        check: second.order < first.order

  - name: a release callback may be refused since 3.0, and never comes early
    requires: opencl >= 3.0
    call: clSetProgramReleaseCallback(program, &released)
    error: [CL_SUCCESS, CL_INVALID_OPERATION]
    check: released.count == 0

  - name: a NULL release callback
    requires: opencl >= 2.2
    call: clSetProgramReleaseCallback(program, NULL)
    error: [CL_INVALID_VALUE, 'if(opencl >= 3.0, CL_INVALID_OPERATION, CL_INVALID_VALUE)']

  - name: a release callback on a NULL program
    requires: opencl >= 2.2
    call: clSetProgramReleaseCallback(NULL, &never)
    error: [CL_INVALID_PROGRAM, 'if(opencl < 3.0, CL_INVALID_PROGRAM, CL_INVALID_OPERATION)']
