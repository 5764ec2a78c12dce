description: clGetContextInfo reports each answer's size, and refuses less room, a wrong name and a NULL context.
rule: clGetContextInfo
cases:
  - name: size
    rule: ["${QUERY}", clGetContextInfo]
    matrix:
      QUERY, BYTES:
        - [CL_CONTEXT_REFERENCE_COUNT, 4]
        - [CL_CONTEXT_NUM_DEVICES, 4]
        - [CL_CONTEXT_DEVICES, sizeof(size_t)]
        - [CL_CONTEXT_PROPERTIES, 3 * sizeof(size_t)]
    steps:
      - let: {made: context}
      - when: QUERY == CL_CONTEXT_PROPERTIES
        call: made = clCreateContext([CL_CONTEXT_PLATFORM, platform])
      - call: clGetContextInfo(made, QUERY, BYTES + 8, param_value_size_ret = &size)
        check: size == BYTES
      - call: clGetContextInfo(made, QUERY, BYTES - 1)
        error: CL_INVALID_VALUE

  - name: a wrong query name
    call: clGetContextInfo(context, CL_DEVICE_NAME)
    error: CL_INVALID_VALUE

  - name: a NULL context
    call: clGetContextInfo(NULL, CL_CONTEXT_DEVICES)
    error: CL_INVALID_CONTEXT
