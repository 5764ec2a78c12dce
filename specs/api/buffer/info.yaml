description: clGetMemObjectInfo tells how a buffer was made, in answers of the specified size.
rule: clGetMemObjectInfo
requires: opencl >= 1.1
buffers:
  data: int[25] = i with CL_MEM_READ_ONLY

cases:
  - name: a plain buffer
    rule: mem-info-table
    check:
      - data.type == CL_MEM_OBJECT_BUFFER
      - data.flags == CL_MEM_READ_ONLY
      - data.size == 100
      - data.context == context
      - data.host_ptr == NULL
      - data.map_count == 0
      - data.associated_memobject == NULL
      - data.offset == 0

  - name: copied host data leaves no host pointer
    rule: CL_MEM_HOST_PTR
    host: {initial: "int[4] = i"}
    call: made = clCreateBuffer(flags = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, host_ptr = initial)
    check:
      - made.flags == (CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR)
      - made.host_ptr == NULL

  - name: allocated host memory leaves no host pointer
    rule: CL_MEM_HOST_PTR
    call: made = clCreateBuffer(flags = CL_MEM_ALLOC_HOST_PTR, size = 16)
    check: made.host_ptr == NULL

  - name: no flags mean reading and writing
    rule: CL_MEM_FLAGS
    call: made = clCreateBuffer(flags = 0, size = 16)
    check: made.flags == 0 || made.flags == CL_MEM_READ_WRITE

  - name: a plain buffer uses no SVM
    rule: CL_MEM_USES_SVM_POINTER
    requires: opencl >= 2.0
    check: not data.uses_svm_pointer

  - name: no list of properties
    rule: CL_MEM_PROPERTIES
    requires: opencl >= 3.0
    matrix:
      CREATE: [clCreateBuffer, clCreateBufferWithProperties]
    call: made = ${CREATE}(size = 16)
    check: len(made.properties) == 0

  - name: an empty list of properties
    rule: CL_MEM_PROPERTIES
    requires: opencl >= 3.0
    call: made = clCreateBufferWithProperties(properties = [], size = 16)
    check: made.properties == [0]

  - name: size of the answer
    rule: ["${QUERY}", clGetMemObjectInfo]
    matrix:
      QUERY, SIZE, SINCE:
        CL_MEM_TYPE: [CL_MEM_TYPE, 4, 1.0]
        CL_MEM_FLAGS: [CL_MEM_FLAGS, 8, 1.0]
        CL_MEM_SIZE: [CL_MEM_SIZE, sizeof(size_t), 1.0]
        CL_MEM_HOST_PTR: [CL_MEM_HOST_PTR, sizeof(size_t), 1.0]
        CL_MEM_MAP_COUNT: [CL_MEM_MAP_COUNT, 4, 1.0]
        CL_MEM_REFERENCE_COUNT: [CL_MEM_REFERENCE_COUNT, 4, 1.0]
        CL_MEM_CONTEXT: [CL_MEM_CONTEXT, sizeof(size_t), 1.0]
        CL_MEM_ASSOCIATED_MEMOBJECT: [CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(size_t), 1.1]
        CL_MEM_OFFSET: [CL_MEM_OFFSET, sizeof(size_t), 1.1]
        CL_MEM_USES_SVM_POINTER: [CL_MEM_USES_SVM_POINTER, 4, 2.0]
    requires: opencl >= SINCE
    steps:
      - call: clGetMemObjectInfo(data, QUERY, 64, param_value_size_ret = &size)
        check: size == SIZE
      - call: clGetMemObjectInfo(data, QUERY, SIZE - 1)
        error: CL_INVALID_VALUE

  - name: an unknown query
    call: clGetMemObjectInfo(data, CL_DEVICE_TYPE, 64)
    error: CL_INVALID_VALUE

  - name: no object
    call: clGetMemObjectInfo(NULL, CL_MEM_SIZE)
    error: CL_INVALID_MEM_OBJECT
