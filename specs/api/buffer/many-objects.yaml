description: Counts of references, destructors and objects do not wrap, and a new buffer owes nothing to a released one.
requires: opencl >= 1.2
timeout: 30s

cases:
  - name: references
    rule: [clRetainMemObject, clReleaseMemObject]
    matrix:
      COUNT: [256, 65536]
    steps:
      - call: made = clCreateBuffer(size = 16)
      - call: clSetMemObjectDestructorCallback(made, &destroyed)
      - for: n in 0..COUNT
        steps:
          - call: clRetainMemObject(made)
      - check: made.reference_count == COUNT + 1
      - call: clReleaseMemObject(made)
        check: destroyed.count == 0 && made.reference_count == COUNT

  - name: destructors
    rule: clSetMemObjectDestructorCallback
    steps:
      - call: made = clCreateBuffer(size = 16)
      - let: {told: "[]"}
      - for: n in 0..300
        carry: [told]
        steps:
          - call: clSetMemObjectDestructorCallback(made, &destroyed)
            let: {told: "concat(told, [destroyed])"}
      - call: clReleaseMemObject(made)
        wait: told[0].count > 0
        check:
          - all(each.count == 1 for each in told)
          - all(told[n].order > told[n + 1].order for n in 0..299)

  - name: a destructor releases another buffer
    rule: clSetMemObjectDestructorCallback
    steps:
      - call: one = clCreateBuffer(size = 16)
      - call: other = clCreateBuffer(size = 16)
      - call: clSetMemObjectDestructorCallback(other, &second)
      - call: clSetMemObjectDestructorCallback(one, &first)
        callback:
          - call: clReleaseMemObject(other)
      - call: clReleaseMemObject(one)
        wait: first.count == 1 && second.count == 1

  - name: small buffers that come and go keep apart
    rule: clCreateBuffer
    host:
      bytes: uchar[600] = random()
    steps:
      - let: {kept: "[]"}
      - for: n in 0..300
        carry: [kept]
        steps:
          - call: passing = clCreateBuffer(size = 300 - n)
          - call: clEnqueueFillBuffer(queue, passing, uchar(0))
          - call: clReleaseMemObject(passing)
          - call: made = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, n + 1, address(bytes[n]))
            let: {kept: "concat(kept, [made])"}
      - call: clEnqueueMigrateMemObjects(mem_objects = kept)
      - for: n in 0..300
        steps:
          - call: clEnqueueReadBuffer(queue, kept[n], ptr = &got)
            expect: {got: "bytes[n + i]"}
            check: kept[n].offset == 0 && kept[n].associated_memobject == NULL && kept[n].size == n + 1

  - name: a new buffer has none of an old one's state
    rule: [clCreateBuffer, clSetMemObjectDestructorCallback]
    host:
      storage: int[16] = 0
    steps:
      - for: turn in 0..8
        steps:
          - write: {storage: 100 * turn + i}
            let: {flags: "[CL_MEM_USE_HOST_PTR, CL_MEM_COPY_HOST_PTR][turn / 2 % 2]"}
          - call: made = clCreateBuffer(context, flags | CL_MEM_READ_WRITE, host_ptr = storage)
            check: [made.reference_count == 1, made.flags == (flags | CL_MEM_READ_WRITE)]
          - expect: {made: 100 * turn + i}
          - call: clSetMemObjectDestructorCallback(made, &destroyed)
          - call: clEnqueueFillBuffer(queue, made, int(-1))
          - call: clFinish()
          - call: clReleaseMemObject(made)
            wait: destroyed.count == 1

  - name: host memory is used again with other contents
    rule: [clEnqueueWriteBuffer, clEnqueueReadBuffer]
    matrix:
      COUNT: [16, 65536]
    host:
      room: int[COUNT] = 0
    buffers:
      data: int[4 * COUNT]
    steps:
      - for: turn in 0..4
        steps:
          - write: {room: turn * COUNT + i}
            call: clEnqueueWriteBuffer(queue, data, CL_TRUE, 4 * turn * COUNT, ptr = room)
      - for: turn in 0..4
        steps:
          - call: clEnqueueReadBuffer(queue, data, CL_TRUE, 4 * turn * COUNT, ptr = room)
            expect: {room: turn * COUNT + i}
