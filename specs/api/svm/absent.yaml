description: On an OpenCL 3.0 device without SVM, allocation gives NULL and every SVM command is an invalid operation.
requires: [opencl >= 3.0, device.svm_capabilities == 0]

cases:
  - name: allocate
    call: shared = clSVMAlloc(size = 64)
    check: shared == NULL

  - name: commands
    matrix:
      CALL:
        - clEnqueueSVMFree(svm_pointers = [room], pfn_free_func = &freeing)
        - clEnqueueSVMMemcpy(dst_ptr = room, src_ptr = spare)
        - clEnqueueSVMMemFill(queue, room, int(7))
        - clEnqueueSVMMap(svm_ptr = room)
        - clEnqueueSVMUnmap(svm_ptr = room)
        - clEnqueueSVMMigrateMem(svm_pointers = [room])
    host:
      room: int[16] = 0
      spare: int[16] = 1
    call: ${CALL}
    error: CL_INVALID_OPERATION
