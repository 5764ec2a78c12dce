description: >-
  A sub-buffer is a window on its parent. Every command counts offsets from the window's start and stays inside it.
rule: CL_BUFFER_CREATE_TYPE_REGION
requires: opencl >= 1.2
let:
  start: 3 * device.mem_base_addr_align / 8
buffers:
  parent: uchar[2 * start] = random()
setup:
  - call: part = clCreateSubBuffer(parent, buffer_create_info = cl_buffer_region(origin = start, size = 100))

cases:
  - name: queries
    rule: mem-info-table
    check:
      - part.type == CL_MEM_OBJECT_BUFFER
      - part.associated_memobject == parent
      - part.offset == start
      - part.size == 100
      - part.context == context

  - name: has no host pointer if its parent has none
    rule: CL_MEM_HOST_PTR
    check: part.host_ptr == NULL

  - name: sees later changes of the parent
    write: {parent: random()}
    expect: {part: "parent[start + i]"}

  - name: read
    rule: [CL_BUFFER_CREATE_TYPE_REGION, clEnqueueReadBuffer]
    call: clEnqueueReadBuffer(queue, part, offset = 7, size = 20, ptr = &got)
    expect: {got: "parent[start + 7 + i]"}

  - name: write
    rule: [CL_BUFFER_CREATE_TYPE_REGION, clEnqueueWriteBuffer]
    host: &fresh
      fresh: uchar[20] = random()
    call: clEnqueueWriteBuffer(queue, part, offset = 7, ptr = fresh)
    expect: &written
      parent: if(i >= start + 7 && i < start + 27, fresh[i - start - 7], parent[i])

  - name: copy from
    rule: [CL_BUFFER_CREATE_TYPE_REGION, clEnqueueCopyBuffer]
    buffers: {copy: "uchar[20]"}
    call: clEnqueueCopyBuffer(queue, part, copy, src_offset = 7)
    expect: {copy: "parent[start + 7 + i]"}

  - name: copy to
    rule: [CL_BUFFER_CREATE_TYPE_REGION, clEnqueueCopyBuffer]
    buffers: *fresh
    call: clEnqueueCopyBuffer(queue, fresh, part, dst_offset = 7)
    expect: *written

  - name: read a rectangle
    rule: [CL_BUFFER_CREATE_TYPE_REGION, clEnqueueReadBufferRect]
    host: &rows
      rows: uchar[3][4] = random()
    call: clEnqueueReadBufferRect(queue, part, buffer_origin = [5, 2, 0], buffer_row_pitch = 10, ptr = rows)
    expect: &rectangle_read
      rows: parent[start + 10 * (i + 2) + j + 5]

  - name: copy a rectangle from
    rule: [CL_BUFFER_CREATE_TYPE_REGION, clEnqueueCopyBufferRect]
    buffers: *rows
    call: clEnqueueCopyBufferRect(queue, part, rows, src_origin = [5, 2, 0], region = [4, 3, 1], src_row_pitch = 10)
    expect: *rectangle_read

  - name: write a rectangle
    rule: [CL_BUFFER_CREATE_TYPE_REGION, clEnqueueWriteBufferRect]
    host: *rows
    call: clEnqueueWriteBufferRect(queue, part, buffer_origin = [5, 2, 0], buffer_row_pitch = 10, ptr = rows)
    expect: &rectangle_written
      parent: >-
        if(i >= start + 25 && i < start + 55 && (i - start - 25) % 10 < 4,
        rows[(i - start - 25) / 10][(i - start - 25) % 10], parent[i])

  - name: copy a rectangle to
    rule: [CL_BUFFER_CREATE_TYPE_REGION, clEnqueueCopyBufferRect]
    buffers: *rows
    call: clEnqueueCopyBufferRect(queue, rows, part, dst_origin = [5, 2, 0], region = [4, 3, 1], dst_row_pitch = 10)
    expect: *rectangle_written

  - name: fill
    rule: [CL_BUFFER_CREATE_TYPE_REGION, clEnqueueFillBuffer]
    call: clEnqueueFillBuffer(queue, part, uchar2(1, 2), offset = 6)
    expect:
      parent: if(i >= start + 6 && i < start + 100, 1 + i % 2, parent[i])

  - name: map
    rule: [CL_BUFFER_CREATE_TYPE_REGION, clEnqueueMapBuffer]
    host: *fresh
    steps:
      - call: mapped = clEnqueueMapBuffer(queue, part, offset = 7, size = 20)
        expect: {mapped: "parent[start + 7 + i]"}
      - write: {mapped: fresh}
        call: clEnqueueUnmapMemObject(queue, part, mapped)
        expect: *written

  - name: migrate
    rule: clEnqueueMigrateMemObjects
    call: clEnqueueMigrateMemObjects(mem_objects = part, flags = CL_MIGRATE_MEM_OBJECT_HOST)
    expect: {part: part, parent: parent}

  - name: as a kernel's argument
    source: kernel void invert(global uchar *x) { x[get_global_id(0)] ^= 255; }
    run: invert(part)
    global: 100
    expect:
      parent: if(i >= start && i < start + 100, 255 - parent[i], parent[i])

  - name: copy to a sibling
    rule: [CL_BUFFER_CREATE_TYPE_REGION, clEnqueueCopyBuffer]
    steps:
      - call: sibling = clCreateSubBuffer(parent, buffer_create_info = cl_buffer_region(size = 100))
      - call: clEnqueueCopyBuffer(queue, part, sibling)
        expect:
          parent: if(i < 100, parent[start + i], parent[i])

  - name: copy to a sibling that overlaps
    rule: ${COPY}
    matrix:
      COPY, ARGUMENTS:
        range: [clEnqueueCopyBuffer, 'queue, part, sibling, dst_offset = start + 10, size = 20']
        rectangle:
          [clEnqueueCopyBufferRect, 'queue, part, sibling, dst_origin = [start + 10, 0, 0], region = [20, 1, 1]']
    steps:
      - call: sibling = clCreateSubBuffer(parent, buffer_create_info = cl_buffer_region(size = start + 100))
      - call: ${COPY}(${ARGUMENTS})
        error: CL_MEM_COPY_OVERLAP

  - name: past its end, though inside the parent
    rule: ${CALL}
    matrix:
      CALL: [clEnqueueReadBuffer, clEnqueueMapBuffer]
    call: ${CALL}(queue, part, offset = 90, size = 11)
    error: CL_INVALID_VALUE

  - name: its host pointer lies inside its parent's
    rule: CL_MEM_HOST_PTR
    host: &storage
      storage: uchar[2 * start] = random()
    steps:
      - &lend
        call: lent = clCreateBuffer(flags = CL_MEM_USE_HOST_PTR, host_ptr = storage)
      - &divide
        call: part = clCreateSubBuffer(lent, buffer_create_info = cl_buffer_region(origin = start, size = 100))
      - check: part.host_ptr == address(storage[start])

  - name: its mapping lies inside the host's memory
    rule: [CL_BUFFER_CREATE_TYPE_REGION, clEnqueueMapBuffer]
    host: *storage
    steps:
      - *lend
      - *divide
      - call: mapped = clEnqueueMapBuffer(queue, part, offset = 7)
        check: address(mapped[0]) == address(storage[start + 7])
