source: |
  kernel void add(global int *y, int n) { y[get_global_id(0)] += n; }
cases:
  - name: a build that fails points at its line
    description: "fail: steps.yaml:8:22"
    source: |
      kernel void broken() {
        int ${"a"} = nowhere;
      }
  - name: an expected build failure keeps its log
    description: pass
    source: kernel void broken() { nowhere = 1; }
    error: CL_BUILD_PROGRAM_FAILURE
    check: contains(program.build_log, "nowhere")
  - name: an error that does not come
    description: "fail: every call succeeded, but CL_BUILD_PROGRAM_FAILURE was expected"
    error: -11
  - name: another error than the expected
    description: "fail: CL_INVALID_KERNEL_NAME"
    run: absent()
    error: CL_INVALID_WORK_GROUP_SIZE
  - name: a misspelt kernel
    description: "fail: did you mean `add`"
    run: adds()
  - name: too few arguments
    description: "fail: the kernel takes 2"
    buffers: {y: "int[1]"}
    run: add(y)
  - name: a false requirement
    description: "skip: requires opencl >= 99"
    requires: [opencl >= 99, never == 1]
    let: {never: 1 / (device.max_work_item_dimensions - 3)}
  - name: a false requirement with a matrix value in its text
    description: 'skip: requires has("acme_fp32_float")'
    matrix: {T: [float]}
    requires: has("acme_fp${T.bits}_${T}")
  - name: every step left out
    description: "skip: every step"
    steps: [{when: opencl > 99, check: false}]
  - name: a loop's names last for its turn
    description: pass
    buffers: {y: "int[1] = 0"}
    steps:
      - let: {n: 100}
      - for: n in 1..5
        steps: [{run: "add(y, int(n))", expect: {y: n * (n + 1) / 2}}]
      - check: n == 100
  - name: a failing turn is named
    description: "fail: where `n` is 2"
    steps: [{for: n in 0..4, steps: [{check: n != 2}]}]
  - name: an empty loop
    description: "fail: no turns"
    steps: [{for: n in 0..device.max_work_item_dimensions - 3, steps: [{check: true}]}]
  - name: threads run at once
    description: pass
    timeout: 10s
    steps:
      - call: gate = clCreateUserEvent()
      - for: role in 0..2
        threads: true
        steps:
          - {when: role == 0, wait: gate.command_execution_status == CL_COMPLETE}
          - {when: role == 1, call: "clSetUserEventStatus(gate, CL_COMPLETE)"}
  - name: a thread that fails late is not hidden by one that skips at once
    description: "fail: where `n` is 3"
    buffers: {y: "int[1] = 1"}
    steps:
      - run: add(y, int(1))
      - for: n in 0..4
        threads: true
        steps: [{requires: n != 0}, {when: n == 3, run: "add(y, int(1))", expect: {y: 2}}]
  - name: a thread that skips skips the case
    description: "skip: n > 1"
    steps: [{for: n in 0..4, threads: true, steps: [{requires: n > 1, check: n < 4}]}]
  - name: a wait that never ends
    description: "fail: never came true"
    timeout: 1s
    wait: device.max_compute_units == 0
  - name: a name for memory keeps its data
    description: pass
    buffers: {y: "int[2] = 1"}
    steps:
      - let: {before: y}
      - write: {y: 5}
        run: add(before, int(1))
        expect: {y: "before[i] + 5 - i"}
  - name: a reloaded binary
    description: pass
    via: binary
    buffers: {y: "int[1] = 1"}
    run: add(y, int(2))
    expect: {y: 3}
  - name: definitions in a circle
    description: "error: in terms of itself"
    let: {a: b, b: a}
  - name: a bare number as an argument
    description: "error: int(2)"
    buffers: {y: "int[1]"}
    run: add(y, 2)
  - name: ranges of different lengths
    description: "error: same length"
    run: add(NULL, int(1))
    global: [4, 4]
    local: 2
  - name: a check of declared data
    description: "error: result(y)"
    buffers: {y: "int[1] = 0"}
    check: y[0] < 10
  - name: memory that was given no data
    description: "error: given no data"
    buffers: {y: "int[1]"}
    expect: {y: "y[i]"}
  - name: an image whose element is not its pixel
    description: "error: use `uchar4`"
    images: {p: "float4[2][2] = 0 with CL_RGBA, CL_UNORM_INT8"}
    expect: {p: 0}
  - name: an error that is no status
    description: "error: not a status"
    error: CL_TRUE
