description: Any one event of a long wait list holds its command back, and a list may name an event more than once.
rule: [clEnqueueCopyBuffer, event-objects]
requires: opencl >= 1.2
timeout: 30s
matrix:
  PLACE: [0, 9, 19]
buffers:
  data: int[4] = 0
  copy: int[4]
setup:
  - call: side = clCreateCommandQueue()
  - call: over = clCreateUserEvent()
  - call: clSetUserEventStatus(over, CL_COMPLETE)
  - call: gate = clCreateUserEvent()
steps:
  - let:
      first: if(PLACE == 0, gate, over)
      middle: if(PLACE == 9, gate, over)
      last: if(PLACE == 19, gate, over)
  - call: >-
      clEnqueueCopyBuffer(side, data, copy, event_wait_list = [ first, over, over, over, over, over, over, over, over,
      middle, over, over, over, over, over, over, over, over, over, last])
  # Each write is a round trip, which gives a copy that is not held back the time to run.
  - for: trip in 0..50
    steps:
      - write: {data: trip}
        call: clFinish()
  - call: clSetUserEventStatus(gate, CL_COMPLETE)
  - call: clFinish(side)
    expect: {copy: 49}
