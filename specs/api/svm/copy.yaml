description: >-
  clEnqueueSVMMemcpy moves exactly its bytes between shared and host memory in any direction, unless the two ranges
  overlap.
rule: clEnqueueSVMMemcpy
requires: opencl >= 2.0
matrix:
  GRAIN: [0, CL_MEM_SVM_FINE_GRAIN_BUFFER]
svm:
  shared: uchar[300] = random() with CL_MEM_READ_WRITE | GRAIN

cases:
  - name: between two places
    matrix:
      FROM, TO:
        shared: [shared, other]
        to host: [shared, room]
        from host: [room, shared]
        host: [room, spare]
      BLOCKING: {blocking: CL_TRUE, queued: CL_FALSE}
    svm:
      other: uchar[300] = random() with CL_MEM_READ_WRITE | GRAIN
    host:
      room: uchar[300] = random()
      spare: uchar[300] = random()
    steps:
      - call: clEnqueueSVMMemcpy(queue, BLOCKING, address(${TO}[3]), address(${FROM}[10]), 205)
      - when: BLOCKING == CL_FALSE
        call: clFinish()
      - expect:
          ${TO}: if(i >= 3 && i < 208, ${FROM}[i + 7], ${TO}[i])
          ${FROM}: ${FROM}

  - name: between neighbouring ranges
    matrix:
      FROM, TO: [[5, 18], [18, 5]]
    call: clEnqueueSVMMemcpy(queue, CL_TRUE, address(shared[TO]), address(shared[FROM]), 13)
    expect:
      shared: if(i >= TO && i < TO + 13, shared[FROM + i - TO], shared[i])

  - name: between overlapping ranges
    matrix:
      FROM, TO: [[5, 5], [5, 17], [17, 5]]
    call: clEnqueueSVMMemcpy(queue, CL_TRUE, address(shared[TO]), address(shared[FROM]), 13)
    error: CL_MEM_COPY_OVERLAP

  - name: a missing pointer
    matrix:
      FROM, TO: [[NULL, shared], [shared, NULL]]
    call: clEnqueueSVMMemcpy(queue, CL_TRUE, TO, FROM, 13)
    error: CL_INVALID_VALUE
