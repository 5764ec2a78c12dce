description: What a launch prints arrives whole, once, and by the time that it is complete.
rule: c:printf-output-synchronization
requires: opencl >= 1.2
source: |
  void tell(int n) { printf("helper %d %s\n", n, "calls"); }
  kernel void first(int n) { if (n >= 0) printf("first %d\n", n); }
  kernel void second(int n) { tell(n); }
  kernel void rows(int count) { for (int n = 0; n < count; n++) printf("%0120d\n", n); }
setup:
  - call: first = clCreateKernel(program, "first")
  - call: clSetKernelArg(first, 0, arg_value = int(1))
cases:
  - name: by the end of
    matrix:
      WAIT:
        a-wait: 'clWaitForEvents(event_list = [done])'
        a-finish: clFinish()
    steps:
      - steps:
          - call: clEnqueueTask(queue, first, event = &done)
          - call: ${WAIT}
        stdout: "first 1\n"
      - call: clFinish()
        check: stdout == "first 1\n"

  - name: once its status is complete
    steps:
      - call: clEnqueueTask(queue, first, event = &done)
      - call: clFlush()
        wait: done.command_execution_status == CL_COMPLETE
        check: stdout == "first 1\n"

  - name: without an event, before a blocking read returns
    buffers:
      data: int[1] = 0
    steps:
      - call: clEnqueueTask(queue, first)
      - call: clEnqueueReadBuffer(queue, data, ptr = &got)
        check: stdout == "first 1\n"

  - name: a silent launch repeats nothing
    steps:
      - run: first(int(123456))
      - run: first(int(-1))
      - run: first(int(2))
        check: stdout == "first 123456\nfirst 2\n"

  - name: waiting launches of two kernels all print
    steps:
      - call: second = clCreateKernel(program, "second")
      - call: gate = clCreateUserEvent()
      - for: n in 0..20
        steps:
          - let: {each: "if(n % 3 == 0, second, first)"}
          - call: clSetKernelArg(each, 0, arg_value = int(n))
          - call: clEnqueueTask(queue, each, event_wait_list = [gate])
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clFinish()
        check: stdout == join([if(n % 3 == 0, "helper ${n} calls\n", "first ${n}\n") for n in 0..20], "")

  - name: its kernel and program were released
    steps:
      - call: gate = clCreateUserEvent()
      - call: clEnqueueTask(queue, first, event_wait_list = [gate])
      - call: clReleaseKernel(first)
      - call: clReleaseProgram()
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clFinish()
        check: stdout == "first 1\n"

  - name: on a second queue
    steps:
      - run: first(int(1))
      - call: beside = clCreateCommandQueue()
      - run: first(int(2))
        queue: beside
        check: stdout == "first 1\nfirst 2\n"

  - name: two programs keep their formats
    steps:
      - call: other = clCreateProgramWithSource(strings = ["kernel void first(int n) { printf(\"%x!\\n\", n); }"])
      - call: clBuildProgram(other)
      - call: namesake = clCreateKernel(other, "first")
      - run: first(int(26))
      - run: namesake(int(26))
      - run: first(int(27))
        check: stdout == "first 26\n1a!\nfirst 27\n"

  - name: the buffer is empty again for each launch
    rule: [c:printf-output-synchronization, device-queries-table]
    description: Each launch prints a small part of what the buffer holds, and all together more than 1 MiB.
    let:
      COUNT: min(500, device.printf_buffer_size / 512)
    steps:
      - for: turn in 0..20
        steps:
          - run: rows(int(COUNT))
      - check:
          - len(stdout) == 20 * 121 * COUNT
          - matches(lines(stdout)[20 * COUNT - 1], "^0+${COUNT - 1}$")

  - name: a long
    rule: c:printf
    matrix:
      KERNEL: {format: first, string: second}
    requires: device.printf_buffer_size >= 65536
    let:
      TEXT: join([n for n in 1000..1400], "-")
    source: |
      kernel void first(int n) { printf("${TEXT} %d\n", n); }
      kernel void second(int n) { printf("%s %d\n", "${TEXT}", n); }
    run: ${KERNEL}(int(5))
    check: stdout == "${TEXT} 5\n"
