description: A command covers the whole of a long range, whose length is no multiple of any chunk that a driver may use.
requires: opencl >= 1.2
matrix:
  # In words of four bytes.
  COUNT: {64-KiB: (1 << 14) + 37, 1-MiB: (1 << 18) + 37, 16-MiB: (1 << 22) + 37}
let:
  size: 4 * COUNT
buffers:
  data: uint[COUNT + 8] = i
functions:
  inside(n): n >= 3 && n < COUNT + 3

cases:
  - name: read
    rule: clEnqueueReadBuffer
    matrix: &blocking
      BLOCKING: {blocking: CL_TRUE, queued: CL_FALSE}
    host:
      got: uint[COUNT + 8] = 0
    steps:
      - call: clEnqueueReadBuffer(queue, data, BLOCKING, 4, size, address(got[3]), event = &done)
      - when: BLOCKING == CL_FALSE
        call: clWaitForEvents(event_list = done)
      - expect:
          got: if(inside(i), i - 2, 0)

  - name: write
    rule: clEnqueueWriteBuffer
    matrix: *blocking
    host: &fresh
      fresh: uint[COUNT + 1] = 3 * i
    steps:
      - call: clEnqueueWriteBuffer(queue, data, BLOCKING, 12, size, address(fresh[1]))
      # After a blocking write the host's memory is free for other use.
      - when: BLOCKING == CL_TRUE
        write: {"fresh[COUNT]": 0, "fresh[1]": 0}
      - expect: &written
          data: if(inside(i), 3 * (i - 2), i)

  - name: copy
    rule: clEnqueueCopyBuffer
    buffers: *fresh
    call: clEnqueueCopyBuffer(queue, fresh, data, 4, 12, size)
    expect: *written

  - name: copy within
    rule: clEnqueueCopyBuffer
    call: clEnqueueCopyBuffer(queue, data, data, 4 * (COUNT / 2 + 4), 0, 4 * (COUNT / 2 + 4))
    expect:
      data: if(i < COUNT / 2 + 4, i + COUNT / 2 + 4, i)

  - name: fill
    rule: clEnqueueFillBuffer
    matrix:
      PATTERN, WORD: {byte: [uchar(0x5A), 0x5A5A5A5A], zero: [uint(0), 0], word: [uint(0x1020304), 0x1020304]}
    call: clEnqueueFillBuffer(queue, data, PATTERN, offset = 12, size = size)
    expect:
      data: if(inside(i), WORD, i)

  - name: fill with a long pattern
    rule: clEnqueueFillBuffer
    host:
      pattern: uint[32] = 7 * i
    call: clEnqueueFillBuffer(queue, data, pattern, size = COUNT / 32 * 128)
    expect:
      data: if(i < COUNT / 32 * 32, 7 * (i % 32), i)

  - name: map
    rule: [clEnqueueMapBuffer, clEnqueueUnmapMemObject]
    steps:
      - call: mapped = clEnqueueMapBuffer(queue, data, offset = 12, size = size)
        expect: {mapped: i + 3}
      - write: {mapped: 3 * (i + 1)}
        call: clEnqueueUnmapMemObject(queue, data, mapped)
        expect: *written

  - name: create
    rule: clCreateBuffer
    matrix:
      FLAGS:
        copied: CL_MEM_COPY_HOST_PTR
        allocated: CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR
        lent: CL_MEM_USE_HOST_PTR
    host: *fresh
    steps:
      - call: made = clCreateBuffer(context, FLAGS, size, address(fresh[1]))
        check: made.size == size
      - call: clEnqueueCopyBuffer(queue, made, data, 0, 12, size)
        expect: *written

  - name: migrate
    rule: clEnqueueMigrateMemObjects
    steps:
      - call: clEnqueueMigrateMemObjects(mem_objects = data, flags = CL_MIGRATE_MEM_OBJECT_HOST)
      - call: clEnqueueMigrateMemObjects(mem_objects = data)
        expect: {data: i}
