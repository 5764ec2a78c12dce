description: >-
  Every command works alike wherever a buffer is stored, and on a sub-buffer of it. Its effect shows through the
  buffer, through a mapping, and through another sub-buffer that was in use before.
requires: opencl >= 1.2
matrix:
  FLAGS, MEMORY, SHIFT:
    copied: [CL_MEM_COPY_HOST_PTR, lent, 0]
    allocated: [CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR, lent, 0]
    lent: [CL_MEM_USE_HOST_PTR, lent, 0]
    lent-odd: [CL_MEM_USE_HOST_PTR, lent, 3]
    svm: [CL_MEM_USE_HOST_PTR, shared, 0]
  WINDOW: {whole: "false", part: "true"}
let:
  unit: max(device.mem_base_addr_align / 8, 128)
  start: if(WINDOW, 2 * unit, 0)
host:
  old: uchar[4 * unit] = random()
  lent: uchar[4 * unit + SHIFT] = old[max(i - SHIFT, 0)]
  fresh: uchar[64] = random()
buffers:
  other: uchar[64] = fresh
functions:
  # The offsets, from the start of `data`, of a range of 21 bytes and of a box of 5 x 3 x 2.
  in_range(at): at >= 7 && at < 28
  in_box(at): at >= 43 && at < 123 && (at - 43) % 40 < 30 && (at - 43) % 10 < 5
  packed(at): (at - 43) / 40 * 15 + (at - 43) % 40 / 10 * 5 + (at - 43) % 10
  unpacked(n): 43 + n / 15 * 40 + n % 15 / 5 * 10 + n % 5
setup:
  - when: '"${MEMORY}" == "shared"'
    steps:
      - requires: opencl >= 2.0 && device.svm_capabilities != 0
        call: shared = clSVMAlloc(size = 4 * unit)
      - call: clEnqueueSVMMemcpy(queue, CL_TRUE, shared, old, 4 * unit)
  - call: parent = clCreateBuffer(context, FLAGS, 4 * unit, address(${MEMORY}[SHIFT]))
    let: {data: parent}
  - when: WINDOW
    call: data = clCreateSubBuffer(parent, buffer_create_info = cl_buffer_region(start, unit + 5))
  - call: witness = clCreateSubBuffer(parent, buffer_create_info = cl_buffer_region(start / 2, 2 * unit))
    expect: {witness: "old[start / 2 + i]"}
procedures:
  holds(wanted):
    - expect: {witness: "wanted[start / 2 + i]", data: "wanted[start + i]", parent: wanted}
    - call: shown = clEnqueueMapBuffer(queue, parent, map_flags = CL_MAP_READ)
      expect: {shown: wanted}
    - call: clEnqueueUnmapMemObject(queue, parent, shown)

cases:
  - name: read
    rule: clEnqueueReadBuffer
    call: clEnqueueReadBuffer(queue, data, CL_TRUE, 7, 21, address(fresh[1]))
    expect:
      fresh: &range_read if(i >= 1 && i < 22, old[start + 6 + i], fresh[i])

  - name: copy from
    rule: clEnqueueCopyBuffer
    call: clEnqueueCopyBuffer(queue, data, other, 7, 1, 21)
    expect: {other: *range_read, parent: old}

  - name: write
    rule: clEnqueueWriteBuffer
    let: &range_written
      wanted: uchar[4 * unit] = if(in_range(i - start), fresh[i - start - 6], old[i])
    steps:
      - call: clEnqueueWriteBuffer(queue, data, CL_FALSE, 7, 21, address(fresh[1]))
      - do: holds(wanted)

  - name: copy to
    rule: clEnqueueCopyBuffer
    let: *range_written
    steps:
      - call: clEnqueueCopyBuffer(queue, other, data, 1, 7, 21)
      - do: holds(wanted)

  - name: copy within
    rule: clEnqueueCopyBuffer
    let:
      wanted: uchar[4 * unit] = old[if(in_range(i - start), i + 21, i)]
    steps:
      - call: clEnqueueCopyBuffer(queue, data, data, 28, 7, 21)
      - do: holds(wanted)

  - name: fill
    rule: clEnqueueFillBuffer
    matrix:
      SIZE: [1, 4, 32]
    let:
      wanted: uchar[4 * unit] = if(i >= start + SIZE && i < start + 4 * SIZE, fresh[i % SIZE], old[i])
    steps:
      - call: clEnqueueFillBuffer(queue, data, fresh, SIZE, SIZE, 3 * SIZE)
      - do: holds(wanted)

  - name: map
    rule: [clEnqueueMapBuffer, clEnqueueUnmapMemObject]
    matrix:
      MAP: {write: CL_MAP_WRITE, replace: CL_MAP_WRITE_INVALIDATE_REGION}
    let: *range_written
    steps:
      - call: mapped = clEnqueueMapBuffer(queue, data, CL_TRUE, MAP, 7, 21)
      - when: MAP == CL_MAP_WRITE
        expect: {mapped: "old[start + 7 + i]"}
      - when: FLAGS == CL_MEM_USE_HOST_PTR
        check: address(mapped[0]) == address(${MEMORY}[SHIFT + start + 7])
      - write: {mapped: "fresh[i + 1]"}
        call: clEnqueueUnmapMemObject(queue, data, mapped)
      - do: holds(wanted)

  - name: read a box
    rule: clEnqueueReadBufferRect
    call: clEnqueueReadBufferRect(queue, data, CL_TRUE, [3, 0, 1], [0, 0, 0], [5, 3, 2], 10, 40, ptr = fresh)
    expect:
      fresh: &box_read if(i < 30, old[start + unpacked(i)], fresh[i])

  - name: copy a box from
    rule: clEnqueueCopyBufferRect
    call: clEnqueueCopyBufferRect(queue, data, other, [3, 0, 1], [0, 0, 0], [5, 3, 2], 10, 40)
    expect: {other: *box_read, parent: old}

  - name: write a box
    rule: clEnqueueWriteBufferRect
    let: &box_written
      wanted: uchar[4 * unit] = if(in_box(i - start), fresh[packed(i - start)], old[i])
    steps:
      - call: clEnqueueWriteBufferRect(queue, data, CL_FALSE, [3, 0, 1], [0, 0, 0], [5, 3, 2], 10, 40, ptr = fresh)
      - do: holds(wanted)

  - name: copy a box to
    rule: clEnqueueCopyBufferRect
    let: *box_written
    steps:
      - call: clEnqueueCopyBufferRect(queue, other, data, [0, 0, 0], [3, 0, 1], [5, 3, 2], 0, 0, 10, 40)
      - do: holds(wanted)

  - name: migrate after a write
    rule: clEnqueueMigrateMemObjects
    let: *range_written
    steps:
      - call: clEnqueueWriteBuffer(queue, data, CL_FALSE, 7, 21, address(fresh[1]))
      - for: flags in [CL_MIGRATE_MEM_OBJECT_HOST, 0, 0]
        steps:
          - call: clEnqueueMigrateMemObjects(mem_objects = data, flags = flags)
      - do: holds(wanted)

  - name: giving up a part keeps the rest
    rule: clEnqueueMigrateMemObjects
    where: WINDOW
    call: clEnqueueMigrateMemObjects(mem_objects = data, flags = CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED)
    expect:
      parent: if(i >= start && i < start + unit + 5, _, old[i])

  - name: kernels between commands
    rule: [clCreateSubBuffer, clCreateBuffer]
    source: kernel void invert(global uchar *x) { x[get_global_id(0)] ^= 255; }
    let:
      wanted: uchar[4 * unit] = if(in_range(i - start), 255 - fresh[i - start - 6], old[i])
    steps:
      - &invert
        run: invert(data)
        global: 100
      - call: mapped = clEnqueueMapBuffer(queue, parent, offset = start + 7, size = 21)
        expect: {mapped: "255 - old[start + 7 + i]"}
      - write: {mapped: "fresh[i + 1]"}
        call: clEnqueueUnmapMemObject(queue, parent, mapped)
      - *invert
      - do: holds(wanted)

  - name: queries change nothing
    rule: clGetMemObjectInfo
    steps:
      - for: turn in 0..2
        steps:
          - check:
              - data.offset == start
              - data.size == if(WINDOW, unit + 5, 4 * unit)
              - data.associated_memobject == if(WINDOW, parent, NULL)
              - (data.flags & ~cl_mem_flags(CL_MEM_READ_WRITE)) == FLAGS
              - witness.offset == start / 2
          - do: holds(old)

  - name: releasing a part keeps the whole
    rule: clReleaseMemObject
    where: WINDOW
    let: *range_written
    steps:
      - call: clSetMemObjectDestructorCallback(parent, &destroyed)
      - call: clEnqueueWriteBuffer(queue, data, CL_TRUE, 7, 21, address(fresh[1]))
      - call: clReleaseMemObject(data)
      - call: data = clCreateSubBuffer(parent, buffer_create_info = cl_buffer_region(start, 64))
      - call: heir = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, host_ptr = old)
      - do: holds(wanted)
        check: destroyed.count == 0
