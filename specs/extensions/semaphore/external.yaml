description: A semaphore that is exported as a file descriptor and imported again is one semaphore under two names.
import: shared.yaml
rule: [clGetSemaphoreHandleForTypeKHR, cl_khr_external_semaphore, cl_khr_external_semaphore_opaque_fd]
requires: has("cl_khr_external_semaphore")
let:
  OPAQUE: CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR
  # The first zero ends the list of types.
  EXPORTABLE: concat(BINARY, [CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR, OPAQUE, 0, 0])
  IMPORTS: device.semaphore_import_handle_types_khr
  EXPORTS: device.semaphore_export_handle_types_khr
functions:
  holds(list, wanted): len(list) > 0 && any(each == wanted for each in list)
procedures:
  make_exportable():
    - call: exported = clCreateSemaphoreWithPropertiesKHR(sema_props = EXPORTABLE)
cases:
  - name: some type of handle is offered
    rule: [CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR, cl_khr_external_semaphore]
    check:
      - len(IMPORTS) + len(EXPORTS) > 0
      - len(platform.semaphore_import_handle_types_khr) <= len(IMPORTS)
      - len(platform.semaphore_export_handle_types_khr) <= len(EXPORTS)

  - name: file descriptors are among them
    rule: [CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR, cl_khr_external_semaphore_opaque_fd]
    requires: has("cl_khr_external_semaphore_opaque_fd")
    check: holds(IMPORTS, OPAQUE) || holds(EXPORTS, OPAQUE)

  - name: an export
    requires: &exports has("cl_khr_external_semaphore_opaque_fd") && holds(EXPORTS, OPAQUE)
    steps:
      - do: make_exportable()
        check:
          - exported.export_handle_types_khr == [OPAQUE]
          - not since("cl_khr_external_semaphore", 0, 9, 1) || exported.exportable_khr
      - call: descriptor = clGetSemaphoreHandleForTypeKHR(exported, device, OPAQUE, handle_size_ret = &size)
        check: [descriptor >= 0, size == 4]

  - name: an export that is refused
    matrix:
      ARGUMENTS, ERROR:
        a NULL semaphore: ["NULL, device, OPAQUE", CL_INVALID_SEMAPHORE_KHR]
        a NULL device: ["exported, NULL, OPAQUE", CL_INVALID_DEVICE]
        another type: ["exported, device, CL_SEMAPHORE_HANDLE_SYNC_FD_KHR", CL_INVALID_VALUE]
        too little room: ["exported, device, OPAQUE, 3", CL_INVALID_VALUE]
    requires: *exports
    steps:
      - do: make_exportable()
      - call: clGetSemaphoreHandleForTypeKHR(${ARGUMENTS})
        error: ERROR

  - name: a plain semaphore has no handle
    rule: [CL_SEMAPHORE_EXPORTABLE_KHR, cl_khr_external_semaphore]
    requires: since("cl_khr_external_semaphore", 0, 9, 1)
    call: plain = clCreateSemaphoreWithPropertiesKHR(sema_props = BINARY)
    check: [not plain.exportable_khr, len(plain.export_handle_types_khr) == 0]

  - name: a signal under either name ends a wait under the other
    rule: [_importing_semaphore_external_handles, cl_khr_external_semaphore_opaque_fd]
    requires: [*exports, "holds(IMPORTS, OPAQUE)"]
    buffers:
      x: uint[N] = 0
      y: uint[N] = 0
    steps:
      - do: make_exportable()
      - call: descriptor = clGetSemaphoreHandleForTypeKHR(exported, device, OPAQUE)
      - call: imported = clCreateSemaphoreWithPropertiesKHR(sema_props = concat(BINARY, [OPAQUE, descriptor]))
        check: imported != exported
      - call: producer = clCreateCommandQueue()
      - for: turn in 1..5
        steps:
          - do: fill_slowly(producer, x, turn)
          - do: signal(producer, [if(turn % 2 == 0, imported, exported)])
          - call: clEnqueueWaitSemaphoresKHR(sema_objects = [if(turn % 2 == 0, exported, imported)])
          - call: clEnqueueCopyBuffer(src_buffer = x, dst_buffer = y)
            expect: {y: turn}
