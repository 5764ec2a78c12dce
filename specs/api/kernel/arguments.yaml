description: clSetKernelArg copies a value whole, and it serves every launch until it is set again.
rule: clSetKernelArg
source: |
  #define ECHO(type) kernel void echo_##type(global type *out, type value) { *out = value; }
  ECHO(char) ECHO(short) ECHO(float) ECHO(char3) ECHO(short8) ECHO(float3) ECHO(int16)
  #if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
  ECHO(long) ECHO(long16)
  #endif
  kernel void mixed(global int *out, char a, int4 b, short c, float d, char e) {
    out[0] = a; out[1] = b.w; out[2] = c; out[3] = d; out[4] = e;
  }
  kernel void add(global int *sum, int amount) { *sum += amount; }
  kernel void is_null(global int *out, global int *maybe, constant int *perhaps) {
    *out = (maybe == 0) + 2 * (perhaps == 0);
  }
  kernel void stage(global int *out, local int *first, local int *second, int count) {
    for (int n = 0; n < count; n++) { first[n] = n; second[n] = -n; }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int n = 0; n < count; n++) out[n] = first[count - 1 - n] + 1000 * second[n];
  }
cases:
  - name: every size arrives
    matrix:
      T: [char, short, float, char3, long, short8, float3, int16, long16]
    requires: has(T)
    let:
      values: T[1] = random(-100, -1)
    buffers:
      out: T[1]
    run: echo_${T}(out, values[0])
    expect:
      out: values

  - name: values of mixed sizes do not disturb each other
    buffers:
      out: int[5]
    run: mixed(out, char(-1), int4(0, 0, 0, 2), short(-300), float(4), char(5))
    expect:
      out: [-1, 2, -300, 4, 5]

  - name: local arguments get all their room
    buffers:
      out: int[128]
    run: stage(out, local(int[128]), local(int[128]), int(128))
    expect:
      out: 127 - i - 1000 * i

  - name: a value stays until it is set again
    buffers:
      total: int[1] = 0
    steps:
      - call: add = clCreateKernel(program, "add")
      - call: clSetKernelArg(add, 1, arg_value = int(999))
      - call: clSetKernelArg(add, 0, arg_value = total)
      - call: clSetKernelArg(add, 1, arg_value = int(1))
      - call: clEnqueueTask(queue, add)
      - call: clEnqueueTask(queue, add)
      - call: clSetKernelArg(add, 1, arg_value = int(10))
      - call: clEnqueueTask(queue, add)
        expect:
          total: 12

  - name: a waiting launch keeps the values that it was given
    requires: opencl >= 1.1
    buffers:
      first: int[1] = 0
      second: int[1] = 0
    host:
      amount: int[1] = 1
    steps:
      - call: add = clCreateKernel(program, "add")
      - call: clSetKernelArg(add, 0, arg_value = first)
      - call: clSetKernelArg(add, 1, 4, amount)
      - write:
          amount: 500
        call: gate = clCreateUserEvent()
      - call: clEnqueueTask(queue, add, event_wait_list = [gate])
      - call: clSetKernelArg(add, 0, arg_value = second)
      - call: clSetKernelArg(add, 1, arg_value = int(10))
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect:
          first: 1
          second: 0

  - name: a refused value changes nothing
    requires: opencl >= 3.0
    buffers:
      total: int[1] = 0
    steps:
      - call: add = clCreateKernel(program, "add")
      - run: add(total, int(1))
      - call: clSetKernelArg(add, 1, arg_value = char(50))
        error: CL_INVALID_ARG_SIZE
      - call: clEnqueueTask(queue, add)
        expect:
          total: 2

  - name: a buffer may be NULL
    buffers:
      out: int[1]
      some: int[1] = 0
    host:
      no_buffer: size_t[1] = 0
    steps:
      - call: is_null = clCreateKernel(program, "is_null")
      - run: is_null(out, NULL, some)
        expect:
          out: 1
      - run: is_null(out, some, NULL)
        expect:
          out: 2
      - call: clSetKernelArg(is_null, 1, sizeof(size_t), no_buffer)
      - call: clEnqueueTask(queue, is_null)
        expect:
          out: 3
