description: >-
  A mapping shows exactly its range of a buffer, and what the host writes there is in the buffer once it is unmapped.
rule: [clEnqueueMapBuffer, clEnqueueUnmapMemObject]
requires: opencl >= 1.2
buffers:
  data: uchar[300] = random()

cases:
  - name: for reading
    rule: CL_MAP_READ
    matrix: &kinds
      STORAGE: [CL_MEM_READ_WRITE, CL_MEM_ALLOC_HOST_PTR, CL_MEM_USE_HOST_PTR, CL_MEM_COPY_HOST_PTR]
    buffers: &stored
      data: uchar[300] = random() with STORAGE
    steps:
      - call: mapped = clEnqueueMapBuffer(queue, data, map_flags = CL_MAP_READ, offset = 37, size = 101)
        expect: {mapped: "data[37 + i]"}
      - call: clEnqueueUnmapMemObject(queue, data, mapped)
        expect: {data: data}

  - name: for changing a part
    rule: CL_MAP_WRITE
    matrix:
      <<: *kinds
      MAP: {write: CL_MAP_WRITE, read and write: CL_MAP_READ | CL_MAP_WRITE}
    buffers: *stored
    steps:
      - call: mapped = clEnqueueMapBuffer(queue, data, map_flags = MAP, offset = 37, size = 101)
        expect: {mapped: "data[37 + i]"}
      - write: {"mapped[10..20]": i}
        call: clEnqueueUnmapMemObject(queue, data, mapped)
        expect:
          data: if(i >= 47 && i < 57, i - 37, data[i])

  - name: for replacing
    rule: CL_MAP_WRITE_INVALIDATE_REGION
    matrix: *kinds
    buffers: *stored
    steps:
      - call: >-
          mapped = clEnqueueMapBuffer(queue, data, map_flags = CL_MAP_WRITE_INVALIDATE_REGION, offset = 37, size = 101)
      - write: {mapped: i}
        call: clEnqueueUnmapMemObject(queue, data, mapped)
        expect:
          data: if(i >= 37 && i < 138, i - 37, data[i])

  - name: without blocking
    rule: clEnqueueMapBuffer
    steps:
      - call: clEnqueueFillBuffer(queue, data, uchar(9), offset = 290)
      - call: mapped = clEnqueueMapBuffer(queue, data, CL_FALSE, offset = 280, event = &done)
      - call: clWaitForEvents(event_list = done)
        expect:
          mapped: if(i < 10, data[280 + i], 9)

  - name: overlapping ranges for reading
    rule: accessing-mapped-regions
    steps:
      - call: first = clEnqueueMapBuffer(queue, data, map_flags = CL_MAP_READ, offset = 10, size = 100)
      - call: second = clEnqueueMapBuffer(queue, data, map_flags = CL_MAP_READ, offset = 50, size = 100)
      - call: clEnqueueUnmapMemObject(queue, data, first)
      - call: clFinish()
        expect: {second: "data[50 + i]"}

  - name: neighbouring ranges for writing
    rule: accessing-mapped-regions
    steps:
      - call: first = clEnqueueMapBuffer(queue, data, offset = 10, size = 40)
      - call: second = clEnqueueMapBuffer(queue, data, offset = 50, size = 40)
      - write: {first: 1, second: 2}
        call: clEnqueueUnmapMemObject(queue, data, first)
      - call: clEnqueueUnmapMemObject(queue, data, second)
        expect:
          data: if(i < 10 || i >= 90, data[i], if(i < 50, 1, 2))

  - name: mappings are counted
    steps:
      - call: first = clEnqueueMapBuffer(queue, data, map_flags = CL_MAP_READ, size = 100)
        check: data.map_count == 1
      - call: second = clEnqueueMapBuffer(queue, data, map_flags = CL_MAP_READ, size = 100)
        check: data.map_count == 2
      - call: clEnqueueUnmapMemObject(queue, data, first)
      - call: clFinish()
        check: data.map_count == 1
      - call: clEnqueueUnmapMemObject(queue, data, second)
      - call: clFinish()
        check: data.map_count == 0

  - name: as the host memory of a transfer
    rule: accessing-mapped-regions
    buffers: {copy: "uchar[100]"}
    steps:
      - call: mapped = clEnqueueMapBuffer(queue, data, map_flags = CL_MAP_READ, offset = 37, size = 100)
      - call: clEnqueueWriteBuffer(queue, copy, ptr = mapped)
        expect: {copy: "data[37 + i]"}
