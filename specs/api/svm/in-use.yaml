description: Commands on shared memory take pointers into the middle of an allocation, come again, and mix with buffers.
requires: opencl >= 2.0
timeout: 30s
svm:
  shared: uchar[1024] = random()
host:
  got: uchar[1024] = 0
procedures:
  fetch():
    - call: clEnqueueSVMMemcpy(queue, CL_TRUE, got, shared)

cases:
  - name: mappings with and without events
    rule: [clEnqueueSVMMap, clEnqueueSVMUnmap]
    matrix:
      MAP: {plain: "", watched: ", event = &mapped"}
      UNMAP: {plain: "", watched: ", event = &unmapped"}
    steps:
      - for: turn in 0..3
        steps:
          - call: clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, shared, 1024${MAP})
          - write: {shared: random()}
            call: clEnqueueSVMUnmap(queue, shared${UNMAP})
          - do: fetch()
            expect: {got: shared}

  - name: a mapping for writing after one for reading
    rule: clEnqueueSVMMap
    steps:
      - call: clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, address(shared[100]), 50)
      - call: clEnqueueSVMUnmap(queue, address(shared[100]))
      - call: clEnqueueSVMMemFill(queue, address(shared[100]), uchar(7), size = 200)
      - call: clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, address(shared[100]), 200)
        expect: {"shared[100..300]": 7}
      - write: {"shared[100..300]": 8}
        call: clEnqueueSVMUnmap(queue, address(shared[100]))
      - do: fetch()
        expect: {got: shared}

  - name: two ranges are mapped together
    rule: [clEnqueueSVMMap, clEnqueueSVMUnmap]
    steps:
      - call: clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, address(shared[100]), 50)
      - call: clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, address(shared[974]), 50)
      - write: {"shared[100..150]": 1, "shared[974..1024]": 2}
        call: clEnqueueSVMUnmap(queue, address(shared[100]))
      - call: clEnqueueSVMUnmap(queue, address(shared[974]))
      - do: fetch()
        expect: {got: shared}

  - name: fills that are pending together, up to the last byte
    rule: clEnqueueSVMMemFill
    host: {pattern: "uchar[8] = 0"}
    steps:
      - call: gate = clCreateUserEvent()
      - for: n in 0..4
        steps:
          - write: {pattern: 8 * n + i}
            call: clEnqueueSVMMemFill(queue, address(shared[256 * n]), pattern, 1 << n, 256, event_wait_list = gate)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect:
          shared: 8 * (i / 256) + i % (1 << i / 256)

  - name: a command on no bytes
    rule: ${CALL}
    matrix:
      CALL, TYPE, ARGUMENTS:
        copy: [clEnqueueSVMMemcpy, CL_COMMAND_SVM_MEMCPY, "CL_FALSE, shared, got, 0"]
        fill: [clEnqueueSVMMemFill, CL_COMMAND_SVM_MEMFILL, "shared, int(7), 4, 0"]
    # Earlier versions differ on whether that is an error.
    requires: opencl >= 3.0
    steps:
      - call: gate = clCreateUserEvent()
      - call: ${CALL}(queue, ${ARGUMENTS}, event_wait_list = gate, event = &done)
        check: [done.command_type == TYPE, done.command_execution_status > CL_RUNNING]
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clWaitForEvents(event_list = done)
        expect: {shared: shared}

  - name: as the host memory of a transfer
    rule: [clEnqueueWriteBuffer, clEnqueueReadBuffer]
    buffers: {data: "uchar[100] = 0"}
    steps:
      - call: clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, shared, 1024)
      - call: clEnqueueWriteBuffer(queue, data, CL_TRUE, 0, 100, address(shared[301]))
      - call: clEnqueueReadBuffer(queue, data, CL_TRUE, 0, 100, address(shared[3]))
      - call: clEnqueueSVMUnmap(queue, shared)
        expect:
          data: shared[301 + i]
          shared: shared[if(i >= 3 && i < 103, i + 298, i)]

  - name: a buffer starts as a copy of a part
    rule: clCreateBuffer
    steps:
      - call: clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, shared, 1024)
      - call: made = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 100, address(shared[301]))
      - call: clEnqueueSVMUnmap(queue, shared)
        expect: {made: "shared[301 + i]"}

  - name: a second buffer on the same allocation
    rule: clCreateBuffer
    steps:
      - for: n in 1..4
        steps:
          - call: made = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 1024 / n, shared)
            check: made.size == 1024 / n
          - call: clEnqueueFillBuffer(queue, made, uchar(n))
          - call: clFinish()
          - call: clReleaseMemObject(made)
      - expect:
          shared: if(i < 341, 3, if(i < 512, 2, 1))

  - name: allocations that come and go keep apart
    rule: [clSVMAlloc, clSVMFree, clEnqueueSVMFree]
    steps:
      - let: {kept: "[]"}
      - for: n in 0..300
        carry: [kept]
        steps:
          - call: passing = clSVMAlloc(size = 300 - n)
          - call: made = clSVMAlloc(size = n + 1)
            let: {kept: "concat(kept, [made])"}
          - call: clEnqueueSVMMemFill(queue, made, uchar(n % 251), size = n + 1)
          - when: n % 2 == 0
            call: clSVMFree(context, passing)
          - when: n % 2 == 1
            call: clEnqueueSVMFree(svm_pointers = [passing])
      - for: n in 0..300
        steps:
          - call: clEnqueueSVMMemcpy(queue, CL_TRUE, got, kept[n], n + 1)
            expect: {"got[0..n + 1]": n % 251}
      - call: clEnqueueSVMFree(svm_pointers = kept, pfn_free_func = &freeing)
      - call: clFinish()
        wait: freeing.count == 1
        check: freeing.pointers == kept

  - name: a free waits for a command that is held back
    rule: clEnqueueSVMFree
    steps:
      - call: passing = clSVMAlloc(size = 1024)
      - call: clEnqueueSVMMemcpy(queue, CL_TRUE, passing, shared, 1024)
      - call: gate = clCreateUserEvent()
      - call: clEnqueueSVMMemcpy(queue, CL_FALSE, got, passing, 1024, event_wait_list = gate)
      - call: clEnqueueSVMFree(svm_pointers = [passing])
      - call: side = clCreateCommandQueue()
      - call: heir = clSVMAlloc(size = 1024)
      - call: clEnqueueSVMMemFill(side, heir, uchar(9), size = 1024)
      - call: clFinish(side)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clFinish()
        expect: {got: shared, heir: 9}

  - name: the free function frees
    rule: clEnqueueSVMFree
    steps:
      - for: turn in 0..3
        steps:
          - call: passing = clSVMAlloc(size = 1024)
          - call: clEnqueueSVMFree(svm_pointers = [passing], pfn_free_func = &freeing)
            callback:
              - call: clSVMFree(context, passing)
          - call: clFinish()
            wait: freeing.count == 1
