description: Several host threads may map, divide, retain and transfer the same objects at once.
requires: opencl >= 1.2
rule: _multiple_host_threads
timeout: 30s
let:
  unit: max(device.mem_base_addr_align / 8, 16)
buffers:
  data: uchar[4 * unit] = i / unit
steps:
  - call: tested = clCreateCommandQueue()
  - call: clEnqueueMarkerWithWaitList(event = &over)
  - call: clFinish()
  - for: thread in 0..4
    threads: true
    steps:
      - for: turn in 0..200
        steps:
          - do: work(thread)
  - call: clFinish()
    expect: {data: i / unit}

cases:
  - name: mappings
    procedures:
      work(thread):
        - call: mapped = clEnqueueMapBuffer(queue, data, CL_TRUE, CL_MAP_READ, thread * unit, unit)
          expect: {mapped: thread}
        - call: clEnqueueUnmapMemObject(queue, data, mapped)

  - name: sub-buffers
    procedures:
      work(thread):
        - call: part = clCreateSubBuffer(data, buffer_create_info = cl_buffer_region(thread * unit, unit))
          expect: {part: thread}
        - call: clReleaseMemObject(part)

  - name: references
    procedures:
      work(thread):
        - call: clRetainMemObject(data)
        - call: clRetainEvent(over)
        - call: clRetainCommandQueue(tested)
        - call: clReleaseMemObject(data)
        - call: clReleaseEvent(over)
        - call: clReleaseCommandQueue(tested)

  - name: events
    procedures:
      work(thread):
        - call: clEnqueueReadBuffer(queue, data, CL_FALSE, thread * unit, unit, &got, 1, [over], &done)
        - call: clWaitForEvents(event_list = done)
          expect: {got: thread}
        - call: clReleaseEvent(done)
