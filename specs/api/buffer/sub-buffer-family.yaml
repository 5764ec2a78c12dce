description: Several sub-buffers of one parent can be used together, and the parent lives until the last of them goes.
requires: opencl >= 1.2
rule: clCreateSubBuffer
timeout: 20s
let:
  unit: max(device.mem_base_addr_align / 8, 64)
buffers:
  parent: uchar[4 * unit] = random()
setup:
  - call: low = clCreateSubBuffer(parent, buffer_create_info = cl_buffer_region(unit, unit))
  - call: high = clCreateSubBuffer(parent, buffer_create_info = cl_buffer_region(2 * unit, unit))

cases:
  - name: a copy between neighbours at the same offsets
    rule: clEnqueueCopyBuffer
    matrix:
      COPY:
        range: clEnqueueCopyBuffer(queue, high, low, 3, 3, 20)
        rect: clEnqueueCopyBufferRect(queue, high, low, [3, 0, 0], [3, 0, 0], [10, 2, 1])
    call: ${COPY}
    expect:
      parent: parent[if(i >= unit + 3 && i < unit + 23, i + unit, i)]

  - name: a copy between parts that overlap elsewhere
    rule: clEnqueueCopyBuffer
    steps:
      - call: both = clCreateSubBuffer(parent, buffer_create_info = cl_buffer_region(unit, 2 * unit))
      - call: clEnqueueCopyBuffer(queue, high, both, 0, unit - 20, 20)
        expect:
          parent: parent[if(i >= 2 * unit - 20 && i < 2 * unit, i + 20, i)]

  - name: neighbours are mapped for writing together
    rule: accessing-mapped-regions
    steps:
      - call: one = clEnqueueMapBuffer(queue, low)
      - call: other = clEnqueueMapBuffer(queue, high)
      - write: {one: 1, other: 2}
        call: clEnqueueUnmapMemObject(queue, high, other)
      - call: clEnqueueUnmapMemObject(queue, low, one)
        expect:
          parent: if(i / unit == 1 || i / unit == 2, i / unit, parent[i])

  - name: a part and its parent are mapped for reading together
    rule: accessing-mapped-regions
    steps:
      - call: one = clEnqueueMapBuffer(queue, high, map_flags = CL_MAP_READ)
      - call: other = clEnqueueMapBuffer(queue, parent, map_flags = CL_MAP_READ, offset = 2 * unit, size = unit)
      - call: clEnqueueUnmapMemObject(queue, parent, other)
      - call: clFinish()
        expect: {one: "parent[2 * unit + i]"}
      - call: clEnqueueUnmapMemObject(queue, high, one)

  - name: neighbours are written from two queues
    steps:
      - call: side = clCreateCommandQueue()
      - call: clFinish()
      - call: clEnqueueFillBuffer(side, low, uchar(1))
      - call: clFinish(side)
      - call: clEnqueueFillBuffer(queue, high, uchar(2))
        expect:
          parent: if(i / unit == 1 || i / unit == 2, i / unit, parent[i])

  - name: neighbours are arguments of one kernel
    source: |
      kernel void swap(global uchar *a, global uchar *b) {
        size_t at = get_global_id(0);
        uchar kept = a[at];
        a[at] = b[at];
        b[at] = kept;
      }
    run: swap(low, high)
    global: unit
    expect:
      parent: parent[i + if(i / unit == 1, unit, if(i / unit == 2, -unit, 0))]

  - name: a part is made while a write to the parent is pending
    steps:
      - call: gate = clCreateUserEvent()
      - call: clEnqueueFillBuffer(queue, parent, uchar2(1, 2), event_wait_list = gate)
      - call: late = clCreateSubBuffer(parent, buffer_create_info = cl_buffer_region(3 * unit, 10))
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect: {late: 1 + i % 2}

  - name: the same range twice gives two objects
    steps:
      - call: twin = clCreateSubBuffer(parent, CL_MEM_READ_ONLY, buffer_create_info = cl_buffer_region(unit, unit))
        check: (twin.flags & CL_MEM_READ_ONLY) != 0 && ((low.flags | parent.flags) & CL_MEM_READ_ONLY) == 0
      - call: clReleaseMemObject(low)
        expect: {twin: "parent[unit + i]"}

  - name: a part of an unwritten parent keeps what it is given
    steps:
      - call: blank = clCreateBuffer(size = 4 * unit)
      - for: n in [2, 0, 3, 1]
        steps:
          - call: part = clCreateSubBuffer(blank, buffer_create_info = cl_buffer_region(n * unit, unit))
          - call: clEnqueueFillBuffer(queue, part, uchar(n + 1))
          - call: clReleaseMemObject(part)
      - expect: {blank: i / unit + 1}

  - name: the parent outlives every part
    rule: clReleaseMemObject
    matrix:
      FIRST, LAST: {oldest-first: [low, high], newest-first: [high, low]}
    steps:
      - write: {parent: i % 61}
        call: clSetMemObjectDestructorCallback(parent, &destroyed)
      - call: clReleaseMemObject(parent)
      - call: clReleaseMemObject(FIRST)
      - call: heir = clCreateBuffer(size = 4 * unit)
      - call: clEnqueueFillBuffer(queue, heir, uchar(99))
      - call: clEnqueueReadBuffer(queue, LAST, ptr = &got)
        expect: {got: "(${LAST}.offset + i) % 61"}
        check: destroyed.count == 0
      - call: clFinish()
      - call: clReleaseMemObject(LAST)
        wait: destroyed.count == 1

  - name: a refused part does not keep the parent
    rule: clReleaseMemObject
    steps:
      - call: clSetMemObjectDestructorCallback(parent, &destroyed)
      - call: clCreateSubBuffer(parent, buffer_create_info = cl_buffer_region(unit, 4 * unit))
        error: CL_INVALID_VALUE
      - call: clFinish()
      - for: object in [low, parent, high]
        steps:
          - call: clReleaseMemObject(object)
      - wait: destroyed.count == 1

  - name: hundreds of parts
    buffers:
      parent: uchar[300 * unit] = 0
    steps:
      - for: n in 0..300
        steps:
          - call: part = clCreateSubBuffer(parent, buffer_create_info = cl_buffer_region(n * unit, 2))
          - call: clEnqueueFillBuffer(queue, part, uchar(n % 251 + 1))
      - expect:
          parent: if(i % unit < 2, i / unit % 251 + 1, 0)
