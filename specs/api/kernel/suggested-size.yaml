description: clGetKernelSuggestedLocalWorkSize gives the work-group size that a launch without one really uses.
rule: ${SUGGEST}
matrix:
  SUGGEST, OFFERED:
    core: [clGetKernelSuggestedLocalWorkSize, opencl >= 3.1]
    extension: [clGetKernelSuggestedLocalWorkSizeKHR, has("cl_khr_suggested_local_work_size")]
requires: OFFERED
source: |
  kernel void observe(global uint *out) {
    if (get_global_id(0) == get_global_offset(0) && get_global_id(1) == get_global_offset(1))
      for (int axis = 0; axis < 2; axis++) out[axis] = get_local_size(axis);
  }
buffers:
  out: uint[2]
setup:
  - call: observe = clCreateKernel(program, "observe")
  - call: clSetKernelArg(observe, 0, arg_value = out)
cases:
  - name: it is what the launch uses
    matrix:
      SIZES: ['[256, 16]', '[37, 3]']
    steps:
      - call: suggested = ${SUGGEST}(queue, observe, 2, [3, 4], SIZES)
      - call: clEnqueueNDRangeKernel(queue, observe, 2, [3, 4], SIZES)
        expect:
          out: suggested[i]

  - name: a queue of another context
    steps:
      - let: {other: new_context(device)}
      - call: foreign = clCreateCommandQueue(other)
      - call: ${SUGGEST}(foreign, observe, 1, NULL, [8])
        error: CL_INVALID_CONTEXT

  - name: an argument that was not set
    steps:
      - call: bare = clCreateKernel(program, "observe")
      - call: ${SUGGEST}(queue, bare, 1, NULL, [8])
        error: CL_INVALID_KERNEL_ARGS

  - name: a bad argument
    matrix:
      ARGUMENTS, ERROR:
        no queue: ['NULL, observe, 1, NULL, [8]', CL_INVALID_COMMAND_QUEUE]
        no kernel: ['queue, NULL, 1, NULL, [8]', CL_INVALID_KERNEL]
        no dimensions: ['queue, observe, 0, NULL, [8]', CL_INVALID_WORK_DIMENSION]
        no range: ['queue, observe, 1, NULL, NULL', CL_INVALID_GLOBAL_WORK_SIZE]
        an empty range: ['queue, observe, 1, NULL, [0]', CL_INVALID_GLOBAL_WORK_SIZE]
        no output: ['queue, observe, 1, NULL, [8], NULL', CL_INVALID_VALUE]
    call: ${SUGGEST}(${ARGUMENTS})
    error: ERROR
