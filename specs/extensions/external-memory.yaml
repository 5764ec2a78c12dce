description: >-
  A device with cl_khr_external_memory lists what it can import, and does not take ordinary memory for imported.
requires: has("cl_khr_external_memory")
let:
  IMPORTS: device.external_memory_import_handle_types_khr
buffers:
  x: int[4] = i
cases:
  - name: some type of handle is offered
    rule: [CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR, cl_khr_external_memory]
    check: [len(IMPORTS) > 0, len(platform.external_memory_import_handle_types_khr) <= len(IMPORTS)]

  - name: file descriptors are among them
    rule: [CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR, cl_khr_external_memory_opaque_fd]
    requires: has("cl_khr_external_memory_opaque_fd")
    check: len(IMPORTS) > 0 && any(each == CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR for each in IMPORTS)

  - name: refused
    rule: ["clEnqueue${VERB}ExternalMemObjectsKHR", cl_khr_external_memory]
    matrix:
      VERB: [Acquire, Release]
      ARGUMENTS, ERROR:
        an ordinary buffer: ["queue, 1, [x]", CL_INVALID_MEM_OBJECT]
        a NULL buffer: ["queue, 1, [NULL]", CL_INVALID_MEM_OBJECT]
        a count without buffers: ["queue, 1, NULL", CL_INVALID_VALUE]
        buffers without a count: ["queue, 0, [x]", "[CL_INVALID_VALUE, CL_INVALID_MEM_OBJECT]"]
        a NULL queue: ["NULL, 1, [x]", "[CL_INVALID_COMMAND_QUEUE, CL_INVALID_MEM_OBJECT]"]
    call: clEnqueue${VERB}ExternalMemObjectsKHR(${ARGUMENTS})
    error: ${ERROR}
