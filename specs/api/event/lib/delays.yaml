description: Ways to keep the commands of a queue from running for a while.
library: true
let:
  native: (device.execution_capabilities & CL_EXEC_NATIVE_KERNEL) != 0
host:
  # The first element ends a delay, and the second only passes the time.
  signal: int[2] = 0

procedures:
  # Nothing but events may be released while a command waits for a user event, so this delays the queue with work.
  # It binds the work's event as `busy`. Every delay ends by itself, since a driver may run it inside any call.
  delay(on):
    - when: native
      call: clEnqueueNativeKernel(on, &spinning, event = &busy)
      callback:
        - let: {turns: 0}
        - while: result(signal)[0] == 0 && turns < 200
          carry: [turns]
          steps:
            - atomic: fetch_add(signal[1], 1, times = 20000)
              let: {turns: turns + 1}
    - when: not native
      steps:
        - call: ballast = clCreateBuffer(size = min(4 << 20, device.max_mem_alloc_size / 8 * 4))
        - for: turn in 0..8
          steps:
            - call: clEnqueueFillBuffer(on, ballast, int(turn))
        - call: clEnqueueMarkerWithWaitList(on, event = &busy)
  resume():
    - atomic: store(signal[0], 1)

  # Round trips on another queue give a command that is not held back the time to run.
  linger():
    - call: aside = clCreateCommandQueue()
    - call: idle = clCreateBuffer(size = 4)
    - for: trip in 0..10
      steps:
        - call: clEnqueueWriteBuffer(aside, idle, ptr = int(0))
        - call: clFinish(aside)
