clt: 1
description: Every key of a spec.
tags: [two]
requires: device.available
timeout: 4m
let:
  factor: 2
cases:
  - name: launch
    matrix:
      T: [int, float]
      N, SHIFT: [[1, 0], [4, 1]]
    where: N == 1 || T.bits == sizeof(float) * 8
    source: |
      kernel void add(global ${vec(T, N)} *y, ${T} step) { y[get_global_id(0)] += step; }
    buffers:
      y: vec(T, N)[8] = i with CL_MEM_READ_WRITE
    when: "true"
    write:
      y[0]: 7
    run: add(y, T(factor))
    global: 4
    local: 2
    offset: SHIFT
    program: program
    queue: queue
    error: CL_SUCCESS
    expect:
      y: y[i] + if(i >= SHIFT && i < 4 + SHIFT, 2, 0)
    stdout: ""
    check: len(y) == 8
  - name: file
    source_file: twice.cl
    options: -D FACTOR=${factor}
    via: binary
    buffers:
      y: int[3] = 1, 2, 3
    run: twice(y)
    global: [3]
    expect:
      y: [2, 4, 6]
  - name: il
    requires: has("cl_acme_gadget")
    il_file: empty.spv
  - name: steps
    types:
      Pair: struct { char a; int b[2]; }
    texts:
      greeting: hello
    host:
      pairs: Pair[2] = Pair(i, [3, 4])
    images:
      picture: uchar4[2][2] = i * 2 + j with CL_RGBA, CL_UNSIGNED_INT8
    setup:
      - call: gate = clCreateUserEvent()
    steps:
      - requires: device.image_support
        let: {size: sizeof(Pair)}
        check: [size == 12, len(greeting) == 5, CL_ANSWER_ACME == 42, sizeof(cl_span_acme) == 16]
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        wait: gate.command_execution_status == CL_COMPLETE
      - for: n in 0..2
        threads: true
        steps:
          - call: clCreateBuffer(size = 0)
            error: [CL_INVALID_BUFFER_SIZE, CL_INVALID_VALUE]
      - expect:
          pairs: Pair(i, [3, _])
          picture[1]: 3, 2 unordered
  - name: svm
    requires: has("cl_acme_gadget")
    svm:
      shared: int[4] = i
    call: clReleaseGadgetACME(NULL)
    check: device.bits_acme == 1
  - name: data
    description: Generators give the same data in every release, so the failure shows the same values.
    host:
      x: uint[4] = random()
      y: float[4] = random(-1, 1)
      z: short[4096] = edges(0)
    expect:
      x: 0
      y: 2 within 1 ulp or 0.5 abs
      z[0..8]: cycle(1000, 1001)
  - name: slow
    tags: slow
    check: "false"
