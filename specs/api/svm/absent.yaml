description: On an OpenCL 3.0 device without SVM, allocation gives NULL and every SVM command is an invalid operation.
requires: [opencl >= 3.0, device.svm_capabilities == 0]

cases:
  - name: allocate
    rule: clSVMAlloc
    call: shared = clSVMAlloc(size = 64)
    check: shared == NULL

  - name: commands
    rule: ${CALL}
    matrix:
      CALL, ARGUMENTS:
        free: [clEnqueueSVMFree, 'svm_pointers = [room], pfn_free_func = &freeing']
        copy: [clEnqueueSVMMemcpy, 'dst_ptr = room, src_ptr = spare']
        fill: [clEnqueueSVMMemFill, 'queue, room, int(7)']
        map: [clEnqueueSVMMap, svm_ptr = room]
        unmap: [clEnqueueSVMUnmap, svm_ptr = room]
        migrate: [clEnqueueSVMMigrateMem, 'svm_pointers = [room]']
    host:
      room: int[16] = 0
      spare: int[16] = 1
    call: ${CALL}(${ARGUMENTS})
    error: CL_INVALID_OPERATION
