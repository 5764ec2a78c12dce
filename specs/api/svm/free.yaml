description: >-
  clEnqueueSVMFree frees its pointers after earlier commands, or hands them all to the application's function.
rule: clEnqueueSVMFree
requires: opencl >= 2.0
timeout: 30s
svm:
  first: int[16] = i
  second: int[16] = 0

cases:
  - name: after earlier commands
    host: {copy: "int[16]"}
    steps:
      - call: clEnqueueSVMMemcpy(queue, CL_FALSE, copy, first)
      - call: clEnqueueSVMFree(svm_pointers = [first, second])
      - call: clFinish()
        expect: {copy: i}

  - name: through a function
    steps:
      - call: gate = clCreateUserEvent()
      - call: clEnqueueSVMFree(svm_pointers = [first, second], pfn_free_func = &freeing, event_wait_list = gate)
        check: freeing.count == 0
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clFinish()
        wait: freeing.count > 0
        # Freeing is now left to that function, which does not do it.
        expect: {first: i}
        check:
          - freeing.count == 1
          - freeing.object == queue
          - freeing.pointers == [first, second]

  - name: nothing to free
    requires: opencl >= 3.0
    steps:
      - call: clEnqueueSVMFree(num_svm_pointers = 0, svm_pointers = NULL, event = &done)
      - call: clWaitForEvents(event_list = done)
        expect: {first: i}

  - name: a list without a count
    call: clEnqueueSVMFree(num_svm_pointers = 0, svm_pointers = [first])
    error: CL_INVALID_VALUE

  - name: a count without a list
    call: clEnqueueSVMFree(num_svm_pointers = 1, svm_pointers = NULL)
    error: CL_INVALID_VALUE
