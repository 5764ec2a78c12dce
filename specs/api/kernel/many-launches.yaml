description: Thousands of launches and kernels may be in use at once, each with its own arguments.
rule: [clEnqueueNDRangeKernel, clSetKernelArg]
source: |
  // The result depends on the order of the launches.
  kernel void note(global uint *log, uint value) { log[1 + log[0]++] = value; }
cases:
  - name: of one kernel
    matrix:
      HELD: {running: false, waiting: true}
    requires: opencl >= 1.1
    buffers:
      log: uint[4201] = 0
    steps:
      - call: note = clCreateKernel(program, "note")
      - call: clSetKernelArg(note, 0, arg_value = log)
      - call: clSetKernelArg(note, 1, arg_value = uint(7))
      - call: gate = clCreateUserEvent()
      - call: clEnqueueTask(queue, note, event_wait_list = if(HELD, [gate], NULL))
      - for: n in 2..len(log)
        steps:
          - call: clSetKernelArg(note, 1, arg_value = uint(7 * n))
          - call: clEnqueueNDRangeKernel(queue, note, global_work_size = [1])
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect:
          log: if(i == 0, len(log) - 1, 7 * i)

  - name: of as many kernels
    buffers:
      log: uint[1101] = 0
    steps:
      - for: n in 1..len(log)
        steps:
          - call: note = clCreateKernel(program, "note")
          - call: clSetKernelArg(note, 0, arg_value = log)
          - call: clSetKernelArg(note, 1, arg_value = uint(7 * n))
          - call: clEnqueueTask(queue, note)
          - when: n % 3 == 0
            call: clReleaseKernel(note)
      - expect:
          log: if(i == 0, len(log) - 1, 7 * i)

  - name: two buffers take turns
    buffers:
      even: uint[151] = 0
      odd: uint[151] = 0
    steps:
      - call: note = clCreateKernel(program, "note")
      - for: n in 0..300
        steps:
          - call: clSetKernelArg(note, 0, arg_value = if(n % 2 == 0, even, odd))
          - call: clSetKernelArg(note, 1, arg_value = uint(n))
          - call: clEnqueueTask(queue, note)
      - expect:
          even: if(i == 0, 150, 2 * i - 2)
          odd: if(i == 0, 150, 2 * i - 1)
