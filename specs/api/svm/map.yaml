description: >-
  Mapping coarse-grained memory shows the host what commands wrote, and unmapping shows commands what the host wrote.
rule: clEnqueueSVMMap
requires: opencl >= 2.0
svm:
  shared: int[64] = random()
host:
  room: int[64] = random()

cases:
  - name: for reading
    matrix:
      BLOCKING: [CL_TRUE, CL_FALSE]
    steps:
      - call: clEnqueueSVMMemcpy(queue, CL_FALSE, shared, room)
      - call: clEnqueueSVMMap(queue, BLOCKING, CL_MAP_READ, address(shared[5]), 4 * 9)
      - when: BLOCKING == CL_FALSE
        call: clFinish()
      - expect:
          shared[5..14]: room[i]
      - call: clEnqueueSVMUnmap(queue, address(shared[5]))

  - name: for writing
    rule: [clEnqueueSVMMap, clEnqueueSVMUnmap]
    matrix:
      MAP: [CL_MAP_WRITE, CL_MAP_READ | CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION]
    steps:
      - call: clEnqueueSVMMap(queue, CL_TRUE, MAP, address(shared[5]), 4 * 9)
      - write:
          shared[5..14]: i
        call: clEnqueueSVMUnmap(queue, address(shared[5]))
      - call: clEnqueueSVMMemcpy(queue, CL_TRUE, room, shared)
        expect: {room: shared}

  - name: wrong arguments
    matrix:
      MAP, POINTER, SIZE: [[CL_MAP_READ, NULL, 16], [CL_MAP_READ, shared, 0]]
    call: clEnqueueSVMMap(queue, CL_TRUE, MAP, POINTER, SIZE)
    error: CL_INVALID_VALUE

  - name: wrong flags
    rule: [clEnqueueSVMMap, memory-map-flags-table]
    matrix:
      MAP: [1 << 20, CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION]
    call: clEnqueueSVMMap(queue, CL_TRUE, MAP, shared)
    error: CL_INVALID_VALUE

  - name: unmap no pointer
    rule: clEnqueueSVMUnmap
    call: clEnqueueSVMUnmap(queue, NULL)
    error: CL_INVALID_VALUE
