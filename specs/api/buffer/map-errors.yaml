description: >-
  Mapping refuses an empty range, wrong flags and a second writer; unmapping refuses what is not a mapping of that
  object.
rule: clEnqueueUnmapMemObject
requires: opencl >= 1.2
buffers:
  data: uchar[64] = i

cases:
  - name: an empty range
    rule: clEnqueueMapBuffer
    call: mapped = clEnqueueMapBuffer(queue, data, size = 0)
    error: CL_INVALID_VALUE
    check: mapped == NULL

  - name: wrong flags
    rule: [clEnqueueMapBuffer, memory-map-flags-table]
    matrix:
      MAP: [1 << 20, CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION, CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION]
    call: clEnqueueMapBuffer(queue, data, map_flags = MAP)
    error: CL_INVALID_VALUE

  - name: overlapping ranges for writing
    rule: [clEnqueueMapBuffer, accessing-mapped-regions]
    steps:
      - call: clEnqueueMapBuffer(queue, data, map_flags = CL_MAP_WRITE, offset = 0, size = 32)
      - call: clEnqueueMapBuffer(queue, data, map_flags = CL_MAP_WRITE, offset = 16, size = 32)
        error: CL_INVALID_OPERATION

  - name: unmap what is no mapping of the buffer
    matrix:
      POINTER:
        "NULL": NULL
        host memory: room
        inside a mapping: "address(mapped[1])"
        another buffer's: of_another
    buffers: {another: "uchar[64] = 0"}
    host: {room: "uchar[64] = 0"}
    steps:
      - call: mapped = clEnqueueMapBuffer(queue, data)
      - call: of_another = clEnqueueMapBuffer(queue, another)
      - call: clEnqueueUnmapMemObject(queue, data, POINTER)
        error: CL_INVALID_VALUE

  - name: unmap twice
    steps:
      - call: mapped = clEnqueueMapBuffer(queue, data)
      - call: clEnqueueUnmapMemObject(queue, data, mapped)
      - call: clFinish()
      - call: clEnqueueUnmapMemObject(queue, data, mapped)
        error: CL_INVALID_VALUE

  - name: unmap no object
    steps:
      - call: mapped = clEnqueueMapBuffer(queue, data)
      - call: clEnqueueUnmapMemObject(queue, NULL, mapped)
        error: CL_INVALID_MEM_OBJECT

  - name: unmap through a queue of another context
    steps:
      - call: mapped = clEnqueueMapBuffer(queue, data)
      - let: {elsewhere: new_context(device)}
      - call: foreign = clCreateCommandQueue(elsewhere)
      - call: clEnqueueUnmapMemObject(foreign, data, mapped)
        error: CL_INVALID_CONTEXT
