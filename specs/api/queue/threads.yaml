description: From OpenCL 1.1 every call but clSetKernelArg may be made from several host threads at once.
rule: _multiple_host_threads
requires: opencl >= 1.1
source: |
  kernel void add(global int *rows, int row, int amount) { rows[16 * row + get_global_id(0)] += amount; }
cases:
  - name: threads share one queue
    buffers:
      rows: int[4][16] = j
    steps:
      - call: clCreateKernel(kernel_name = "add")
      - for: thread in 0..4
        threads: true
        steps:
          - call: add = clCreateKernel(kernel_name = "add")
          - for: turn in 0..10
            steps:
              - run: add(rows, int(thread), int(thread + 1))
                global: 16
      - expect:
          rows: j + 10 * (i + 1)

  - name: each thread has its own queue
    steps:
      - for: thread in 0..4
        threads: true
        steps:
          - call: own = clCreateCommandQueue()
          - call: add = clCreateKernel(kernel_name = "add")
          - call: data = clCreateBuffer(flags = CL_MEM_COPY_HOST_PTR, size = 64, host_ptr = zeros)
          - for: turn in 0..10
            steps:
              - run: add(data, int(0), int(thread + 1))
                global: 16
                queue: own
          - call: clEnqueueReadBuffer(own, data, ptr = &got)
            expect:
              got: 10 * (thread + 1)
    host:
      zeros: int[16] = 0

  - name: each thread builds in its own context
    steps:
      - for: thread in 0..3
        threads: true
        steps:
          - call: own = clCreateContext()
          - call: built = clCreateProgramWithSource(own, strings = ["kernel void thread${thread}() {}"])
          - call: clBuildProgram(built)
          - call: only = clCreateKernelsInProgram(built)
            check: only[0].function_name == "thread${thread}"
