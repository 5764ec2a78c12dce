description: >-
  A context whose objects are all released while a command is under way lets the command finish, and then ends. The
  driver's own thread may be the one that drops the last reference.
rule: [clReleaseContext, clReleaseCommandQueue]
requires: opencl >= 1.2
timeout: 20s
let:
  SIZE: min(4 << 20, device.max_mem_alloc_size / 8 * 4)
host:
  got: int[16] = 0
setup:
  - call: own = clCreateContext()
  - when: opencl >= 3.0
    call: clSetContextDestructorCallback(own, &ended)
  - call: commands = clCreateCommandQueue(own, device)
  - call: data = clCreateBuffer(own, size = SIZE)
  - call: clSetMemObjectDestructorCallback(data, &destroyed)
  - for: turn in 0..8
    steps:
      - call: clEnqueueFillBuffer(commands, data, int(turn))
  - call: clEnqueueReadBuffer(commands, data, CL_FALSE, 0, 64, got, event = &done)
cases:
  - name: a command has it
    steps:
      - call: clSetEventCallback(done, CL_COMPLETE, &told)
      - call: clReleaseEvent(done)
      - call: clReleaseMemObject(data)
      - call: clReleaseContext(own)
      - call: clReleaseCommandQueue(commands)
        wait: told.count == 1 && destroyed.count == 1
        expect: {got: 7}
      - &ends
        when: opencl >= 3.0
        wait: ended.count == 1

  - name: an event has it, and its callback releases that
    steps:
      - call: clReleaseMemObject(data)
      - call: clReleaseContext(own)
      - call: clReleaseCommandQueue(commands)
      - call: clSetEventCallback(done, CL_COMPLETE, &told)
        callback:
          - call: clReleaseEvent(done)
      - wait: told.count == 1 && destroyed.count == 1
        expect: {got: 7}
      - *ends
