description: >-
  A driver may put off setting up an object until its first use. Several threads may make that use at once, and a queue
  may be released before it has had one.
rule: _multiple_host_threads
requires: opencl >= 1.2
timeout: 30s
host:
  sent: int4[4] = 1 + i
  got: int4[4]
procedures:
  make_queues():
    - let: {queues: "[]"}
    - for: n in 0..4
      carry: [queues]
      steps:
        - call: made = clCreateCommandQueue()
          let: {queues: "concat(queues, [made])"}
cases:
  - name: writes to a new buffer
    steps:
      - for: turn in 0..50
        steps:
          - call: data = clCreateBuffer(size = 64)
          - for: thread in 0..4
            threads: true
            steps:
              - call: clEnqueueFillBuffer(queue, data, int(4 * turn + thread), 4, 16 * thread, 16)
          - call: clEnqueueReadBuffer(queue, data, ptr = got)
            expect: {got: 4 * turn + i}
          - call: clReleaseMemObject(data)

  - name: writes to a new image
    requires: device.image_support
    steps:
      - for: turn in 0..50
        steps:
          - call: >-
              picture = clCreateImage(context, 0, cl_image_format(CL_RGBA, CL_SIGNED_INT32),
              cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 1, 4))
          - for: thread in 0..4
            threads: true
            steps:
              - call: clEnqueueFillImage(queue, picture, int4(4 * turn + thread), [0, thread, 0], [1, 1, 1])
          - call: clEnqueueReadImage(queue, picture, ptr = got)
            expect: {got: 4 * turn + i}
          - call: clReleaseMemObject(picture)

  - name: reads of a new buffer through several queues
    steps:
      - do: make_queues()
      - for: turn in 0..50
        steps:
          - write: {sent: 4 * turn + i}
            call: data = clCreateBuffer(flags = CL_MEM_COPY_HOST_PTR, host_ptr = sent)
          - for: own in queues
            threads: true
            steps:
              - call: clEnqueueReadBuffer(own, data, ptr = &seen)
                expect: {seen: 4 * turn + i}
          - call: clReleaseMemObject(data)

  - name: queues that are released unused
    rule: [_multiple_host_threads, clReleaseCommandQueue]
    steps:
      - for: thread in 0..2
        threads: true
        steps:
          - for: turn in 0..50
            steps:
              - call: made = clCreateCommandQueue()
              - when: turn % 2 == 1
                call: clFlush(made)
              - call: clReleaseCommandQueue(made)
