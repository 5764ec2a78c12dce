description: >-
  Without a context or a device that has pipes none can be made, and nothing but a pipe answers a pipe's queries.
rule: clCreatePipe
requires: opencl >= 2.0

cases:
  - name: no context
    call: clCreatePipe(NULL, 0, 8, 37)
    error: CL_INVALID_CONTEXT

  - name: a device without pipes
    requires: [opencl >= 3.0, not device.pipe_support]
    call: made = clCreatePipe(context, 0, 8, 37)
    error: CL_INVALID_OPERATION
    check: made == NULL

  - name: not a pipe
    rule: clGetPipeInfo
    matrix:
      WRONG: [NULL, data]
    buffers: {data: "int[4]"}
    call: clGetPipeInfo(WRONG, CL_PIPE_PACKET_SIZE)
    error: CL_INVALID_MEM_OBJECT
