description: A later mapping of a buffer owes nothing to an earlier one, whatever their ranges, flags and queues.
requires: opencl >= 1.2
rule: [clEnqueueMapBuffer, clEnqueueUnmapMemObject]
matrix:
  STORAGE: {own: CL_MEM_READ_WRITE, allocated: CL_MEM_ALLOC_HOST_PTR, lent: CL_MEM_USE_HOST_PTR}
buffers:
  data: uchar[600] = random() with STORAGE
procedures:
  put(flags, from, size, value):
    - call: mapped = clEnqueueMapBuffer(queue, data, CL_TRUE, flags, from, size)
    - write: {mapped: value}
      call: clEnqueueUnmapMemObject(queue, data, mapped)

cases:
  - name: the same range with other flags
    steps:
      - for: before in [CL_MAP_READ, CL_MAP_WRITE, CL_MAP_READ | CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION]
        steps:
          - for: after in [CL_MAP_READ, CL_MAP_WRITE, CL_MAP_READ | CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION]
            steps:
              - call: earlier = clEnqueueMapBuffer(queue, data, CL_TRUE, before, 10, 50)
              - call: clEnqueueUnmapMemObject(queue, data, earlier)
              - write: {data: random()}
                call: later = clEnqueueMapBuffer(queue, data, CL_TRUE, after, 10, 50)
              - when: after != CL_MAP_WRITE_INVALIDATE_REGION
                expect: {later: "data[10 + i]"}
              - when: after != CL_MAP_READ
                write: {later: i}
              - call: clEnqueueUnmapMemObject(queue, data, later)
                expect:
                  data: if(after != CL_MAP_READ && i >= 10 && i < 60, i - 10, data[i])

  - name: a longer range and then a shorter one from the same offset
    steps:
      - do: put(CL_MAP_WRITE, 10, 20, 1)
      - do: put(CL_MAP_WRITE, 10, 500, 2)
      - call: clEnqueueFillBuffer(queue, data, uchar(3), offset = 100, size = 100)
      - do: put(CL_MAP_WRITE, 10, 5, 4)
        expect:
          data: if(i < 10 || i >= 510, data[i], if(i < 15, 4, if(i / 100 == 1, 3, 2)))

  - name: the same size at another offset
    steps:
      - do: put(CL_MAP_WRITE_INVALIDATE_REGION, 0, 100, 1)
      - do: put(CL_MAP_WRITE_INVALIDATE_REGION, 300, 100, 2)
        expect:
          data: if(i < 100, 1, if(i / 100 == 3, 2, data[i]))

  - name: two at once from the same offset
    rule: accessing-mapped-regions
    matrix:
      SIZE: [20, 500]
    steps:
      - call: one = clEnqueueMapBuffer(queue, data, CL_TRUE, CL_MAP_READ, 10, 20)
      - call: other = clEnqueueMapBuffer(queue, data, CL_TRUE, CL_MAP_READ, 10, SIZE)
        expect: {one: "data[10 + i]", other: "data[10 + i]"}
      # Both unmappings are pending together, perhaps of one pointer.
      - call: gate = clCreateUserEvent()
      - call: clEnqueueUnmapMemObject(queue, data, one, event_wait_list = gate)
      - call: clEnqueueUnmapMemObject(queue, data, other)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clFinish()
      - do: put(CL_MAP_WRITE, 10, 20, 1)
        expect:
          data: if(i >= 10 && i < 30, 1, data[i])

  - name: one for reading beside one for writing
    matrix:
      FIRST, LAST: {reader-first: [reader, writer], writer-first: [writer, reader]}
    steps:
      - call: writer = clEnqueueMapBuffer(queue, data, CL_TRUE, CL_MAP_WRITE, 100, 100)
      - write: {writer: 1}
        call: reader = clEnqueueMapBuffer(queue, data, CL_TRUE, CL_MAP_READ, 200, 100)
        expect: {reader: "data[200 + i]", writer: 1}
      - call: clEnqueueUnmapMemObject(queue, data, FIRST)
      - call: clEnqueueUnmapMemObject(queue, data, LAST)
        expect:
          data: if(i / 100 == 1, 1, data[i])

  - name: an unmapping for reading writes nothing back
    steps:
      - call: gate = clCreateUserEvent()
      - call: mapped = clEnqueueMapBuffer(queue, data, CL_TRUE, CL_MAP_READ)
      - call: clEnqueueUnmapMemObject(queue, data, mapped, event_wait_list = gate)
      - call: clEnqueueFillBuffer(queue, data, uchar(7), offset = 100)
      - call: again = clEnqueueMapBuffer(queue, data, CL_FALSE, CL_MAP_READ)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clFinish()
        expect:
          again: if(i < 100, data[i], 7)

  - name: unmapped before the mapping has run
    steps:
      - call: gate = clCreateUserEvent()
      - call: mapped = clEnqueueMapBuffer(queue, data, CL_FALSE, CL_MAP_WRITE, event_wait_list = gate)
      - call: clEnqueueUnmapMemObject(queue, data, mapped)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect: {data: data}

  - name: unmapped through another queue
    steps:
      - call: side = clCreateCommandQueue()
      - call: clFinish()
      - call: mapped = clEnqueueMapBuffer(side, data, CL_TRUE, CL_MAP_WRITE, 100, 100)
      - call: clReleaseCommandQueue(side)
      - write: {mapped: 1}
        call: clEnqueueUnmapMemObject(queue, data, mapped)
        expect:
          data: if(i / 100 == 1, 1, data[i])

  - name: read by commands while it is mapped for reading
    rule: accessing-mapped-regions
    buffers: {copy: "uchar[600]"}
    steps:
      - call: mapped = clEnqueueMapBuffer(queue, data, CL_TRUE, CL_MAP_READ, 100, 100)
      - call: clEnqueueCopyBuffer(queue, data, copy)
        expect: {copy: data, data: data, mapped: "data[100 + i]"}

  - name: as the host memory of a read
    rule: accessing-mapped-regions
    buffers: {fresh: "uchar[50] = random()"}
    steps:
      - call: mapped = clEnqueueMapBuffer(queue, data, CL_TRUE, CL_MAP_WRITE, 100, 100)
      - call: clEnqueueReadBuffer(queue, fresh, CL_FALSE, 0, 50, address(mapped[7]))
      - call: clEnqueueUnmapMemObject(queue, data, mapped)
        expect:
          data: if(i >= 107 && i < 157, fresh[i - 107], data[i])

  - name: after refusals
    steps:
      - call: clEnqueueMapBuffer(queue, data, offset = 100, size = 501)
        error: CL_INVALID_VALUE
      - call: clEnqueueMapBuffer(queue, data, num_events_in_wait_list = 1, event_wait_list = NULL)
        error: CL_INVALID_EVENT_WAIT_LIST
        check: data.map_count == 0
      - do: put(CL_MAP_WRITE, 100, 500, 1)
        expect:
          data: if(i >= 100, 1, data[i])

  - name: hundreds at once
    steps:
      - let: {open: "[]"}
      - for: n in 0..300
        carry: [open]
        steps:
          - call: mapped = clEnqueueMapBuffer(queue, data, CL_TRUE, CL_MAP_WRITE, 2 * n, 2)
          - write: {mapped: n % 251}
            let: {open: "concat(open, [mapped])"}
      - for: n in 0..300
        steps:
          - call: clEnqueueUnmapMemObject(queue, data, open[n * 7 % 300])
      - expect: {data: i / 2 % 251}

  - name: hundreds in a row
    steps:
      - for: n in 0..300
        steps:
          - do: put(CL_MAP_WRITE, 2 * n, 2, n % 251)
      - expect: {data: i / 2 % 251}
