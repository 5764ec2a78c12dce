source: |
  kernel void twice(global const float *x, global float *y) { size_t i = get_global_id(0); y[i] = 2 * x[i]; }
  kernel void bytes(global uchar *y, uchar value) { y[get_global_id(0)] = value; }
  kernel void zero(global float *x, global float *y) { *y = 0; }
  kernel void big(global long *y) { *y = (1L << 60) + 1; }
  kernel void say() { printf("a\n"); }
  kernel void scratch(global int *y, local int *room) { *room = 1; y[get_global_id(0)] = *room; }
texts:
  other: "kernel void zero(global float *x, global float *y) { *y = 0; }"
cases:
  - name: poison against poison
    description: "fail: 32 of 64 elements of `result(z)` were never written"
    buffers: {x: "float[64] = i", y: "float[64]", z: "float[64]"}
    steps:
      - {run: "twice(x, y)", global: 32}
      - {run: "twice(x, z)", global: 32, expect: {y: result(z)}}
  - name: a condition that poison meets
    description: "fail: the first is [7]"
    buffers: {x: "float[8] = 1", y: "float[8]"}
    run: twice(x, y)
    global: 7
    check: all(v > 0 for v in result(y))
  - name: only the written part is read
    description: pass
    buffers: {x: "float[8] = 1", y: "float[8]"}
    run: twice(x, y)
    check: result(y)[0] == 2
  - name: the bytes of poison are a result too
    description: pass
    buffers: {y: "uchar[4]", z: "uchar[4]"}
    steps:
      - {run: "bytes(y, uchar(123))", global: 4}
      - {run: "bytes(z, uchar(123))", global: 4, expect: {y: result(z), z: 123}}
  - name: poison that is asked for
    description: pass
    buffers: {y: "uchar[4]"}
    run: bytes(y, uchar(1))
    expect: {y: "[1, poison, _, poison]"}
  - name: declared data through a let
    description: "error: never looks at the device"
    buffers: {y: "uchar[2] = 1"}
    steps:
      - {run: "bytes(y, uchar(9))", let: {total: sum(y)}, check: total == 2}
  - name: a result through a let
    description: pass
    buffers: {x: "float[2] = i + 1", y: "float[2]"}
    steps:
      - {run: "twice(x, y)", global: 2, let: {got: result(y)}, check: "got[1] > x[1]"}
  - name: declared data through a loop
    description: "error: never looks at the device"
    buffers: {y: "uchar[2] = 1"}
    steps:
      - {for: each in y, steps: [{check: each == 1}]}
  - name: an answer against declared data
    description: pass
    buffers: {y: "uchar[2] = 1"}
    let: {total: sum(y)}
    check: y.size == total
  - name: flushing by a program that did not write the data
    description: "fail: `z` does not hold"
    buffers: {x: "float[1] = 1e-40", y: "float[1]", z: "float[1]"}
    steps:
      - call: relaxed = clCreateProgramWithSource(strings = other)
      - call: clBuildProgram(relaxed, options = "-cl-denorms-are-zero")
      - {run: "zero(x, y)", program: relaxed, expect: {y: "x[i]"}}
      - {run: "zero(x, z)", expect: {z: "x[i]"}}
  - name: flushing by a kernel that a call launches
    description: pass
    buffers: {x: "float[1] = 1e-40", y: "float[1]"}
    steps:
      - call: relaxed = clCreateProgramWithSource(strings = other)
      - call: clBuildProgram(relaxed, options = "-cl-denorms-are-zero")
      - call: k = clCreateKernel(relaxed, "zero")
      - call: clSetKernelArg(k, 0, arg_value = x)
      - call: clSetKernelArg(k, 1, arg_value = y)
      - {call: clEnqueueTask(kernel = k), expect: {y: "x[i]"}}
  - name: flushing after a build without it
    description: "fail: `y` does not hold"
    buffers: {x: "float[1] = 1e-40", y: "float[1]"}
    steps:
      - call: twofold = clCreateProgramWithSource(strings = other)
      - call: clBuildProgram(twofold, options = "-cl-denorms-are-zero")
      - call: clBuildProgram(twofold)
      - {run: "zero(x, y)", program: twofold, expect: {y: "x[i]"}}
  - name: a long beside a real
    description: "fail: is false"
    buffers: {y: "long[1]"}
    run: big(y)
    check: result(y)[0] == 0x1p60
  - name: a loop over what was printed
    description: pass
    steps:
      - run: say()
      - {for: line in lines(stdout), steps: [{check: 'line == "a"'}]}
  - name: what one of several threads prints
    description: "error: beside the `for`"
    steps:
      - {for: n in 0..2, threads: true, steps: [{run: say(), stdout: "a\n"}]}
  - name: what all threads print
    description: pass
    steps:
      - {for: n in 0..2, threads: true, steps: [{run: say()}], stdout: "a\na\n"}
  - name: memory and a program of another context
    description: pass
    steps:
      - call: own = clCreateContext()
      - call: raw = clCreateBuffer(own, CL_MEM_HOST_NO_ACCESS, size = 4)
      - call: made = clCreateProgramWithSource(own, strings = other)
      - call: clBuildProgram(made)
      - let: {y: "view(raw, float[1])"}
      - {write: {y: 1}, expect: {y: 1}}
      - {run: "zero(y, y)", program: made, expect: {y: 0}}
  - name: a group past the kernel's limit
    description: "skip: work-items"
    buffers: {y: "uchar[1 << 16]"}
    run: bytes(y, uchar(1))
    global: len(y)
    local: len(y)
    expect: {y: 1}
  - name: a group past the limit where that is the test
    description: pass
    buffers: {y: "uchar[1 << 16]"}
    run: bytes(y, uchar(1))
    global: len(y)
    local: len(y)
    error: [CL_INVALID_WORK_GROUP_SIZE, CL_INVALID_WORK_ITEM_SIZE]
  - name: a group that does not divide the range
    description: "fail: CL_INVALID_WORK_GROUP_SIZE"
    buffers: {y: "uchar[3]"}
    run: bytes(y, uchar(1))
    global: 3
    local: 2
    expect: {y: 1}
  - name: more local memory than the device has
    description: "skip: CL_DEVICE_LOCAL_MEM_SIZE"
    buffers: {y: "int[1]"}
    run: scratch(y, local(int[1 << 28]))
    expect: {y: 1}
  - name: an image wider than the device allows
    description: "skip: CL_DEVICE_IMAGE2D_MAX_WIDTH"
    images: {p: "uchar4[1][1 << 20] = 0 with CL_RGBA, CL_UNSIGNED_INT8"}
    expect: {p: 0}
  - name: own work past the time-out
    description: pass
    timeout: 1s
    host: {y: "int[1] = 1"}
    steps:
      - {for: a in 0..20000, steps: [{expect: {y: 1}}]}
  - name: own work in a wait
    description: pass
    timeout: 200ms
    host: {y: "int[1] = 1"}
    wait: sum(n * result(y)[0] for n in 0..4000000) > 0
  - name: a read behind an open user event
    description: "error: would wait for ever"
    buffers: {y: "int[1] = 0"}
    steps:
      - call: gate = clCreateUserEvent()
      - {call: "clEnqueueFillBuffer(buffer = y, pattern = int(1), event_wait_list = [gate])", expect: {y: 1}}
  - name: a kernel and memory of two contexts
    description: "error: another context than the kernel"
    steps:
      - call: own = clCreateContext()
      - call: b = clCreateBuffer(own, size = 16)
      - {run: "bytes(b, uchar(1))", check: "result(b)[0] == 1"}
  - name: flushing of data that was replaced since
    description: "fail: `y` does not hold"
    buffers: {x: "float[1] = 1e-40", y: "float[1]"}
    steps:
      - call: relaxed = clCreateProgramWithSource(strings = other)
      - call: clBuildProgram(relaxed, options = "-cl-denorms-are-zero")
      - {run: "zero(x, y)", program: relaxed}
      - {write: {y: 1}, run: "zero(x, y)", expect: {y: "x[i]"}}
  - name: outliers for all that is judged
    description: "error: lets all 2 judged elements differ"
    host: {y: "int[4] = 9"}
    expect: {y: "if(i < 2, 1, _) outliers 2"}
