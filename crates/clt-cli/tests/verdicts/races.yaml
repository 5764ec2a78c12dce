options: -cl-std=CL3.0
source: |
  kernel void count(global atomic_int *n) { for (int turn = 0; turn < 1000; turn++) atomic_fetch_add(n, 1); }
  kernel void pairs(global int *a, global int *b, int odd) { size_t i = get_global_id(0); a[i] = i & 1; b[i] = i != odd; }
  kernel void double_it(global int *y) { y[get_global_id(0)] *= 2; }
let:
  SHARED: CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS
cases:
  - name: the host and a kernel count together
    description: pass
    svm: {n: "int[1] = 0 with SHARED"}
    steps:
      - call: k = clCreateKernel(program, "count")
      - call: clSetKernelArgSVMPointer(k, 0, n)
      - call: clEnqueueNDRangeKernel(kernel = k, global_work_size = [64])
      - call: clFlush()
      - atomic: fetch_add(n[0], 1, times = 50000)
      - {call: clFinish(), expect: {n: 114000}}
  - name: each operation gives what was there
    description: pass
    svm: {n: "long[2][2] = 5 with SHARED"}
    steps:
      - {atomic: "a = exchange(n[1][0], -8)", check: a == 5}
      - {atomic: "a = compare_exchange(n[1][0], 0, 1)", check: a == -8}
      - {atomic: "a = compare_exchange(n[1][0], -8, 12)", check: a == -8}
      - {atomic: "a = fetch_and(n[1][0], 6)", check: a == 12}
      - {atomic: "a = fetch_or(n[1][0], 1)", check: a == 4}
      - {atomic: "a = fetch_xor(n[1][0], 3)", check: a == 5}
      - {atomic: "a = fetch_sub(n[1][0], 7)", check: a == 6}
      - {atomic: "a = fetch_max(n[1][0], 2)", check: a == -1}
      - {atomic: "a = fetch_min(n[1][0], -3)", check: a == 2}
      - {atomic: "store(n[0][1], 9)"}
      - {atomic: "a = load(n[1][0])", check: a == -3, expect: {n: [[5, 9], [-3, 5]]}}
  - name: a count that is short
    description: "fail: does not hold"
    svm: {n: "uint[1] = 0 with SHARED"}
    steps:
      - {atomic: "fetch_add(n[0], 1, times = 3)", expect: {n: 4}}
  - name: an atomic on a buffer
    description: "error: cannot reach this memory"
    buffers: {n: "int[1] = 0"}
    steps:
      - {atomic: "load(n[0])", expect: {n: 0}}
  - name: an atomic on two elements
    description: "error: takes one `int`"
    svm: {n: "int[2] = 0 with SHARED"}
    steps:
      - {atomic: load(n), expect: {n: 0}}
  - name: only allowed outcomes
    description: pass
    buffers: {a: "int[8]", b: "int[8]"}
    steps:
      - for: n in 0..3
        steps:
          - {run: "pairs(a, b, int(1))", global: 8, tally: {x: result(a), y: result(b)}, forbidden: x == 0 && y == 0}
  - name: a forbidden outcome in the first turn
    description: "fail: 1  x = 0, y = 0  (forbidden)\n"
    buffers: {a: "int[8]", b: "int[8]"}
    steps:
      - for: n in [2, 9, 9]
        steps:
          - {run: "pairs(a, b, int(n))", global: 8, tally: {x: result(a), y: result(b)}, forbidden: x == 0 && y == 0}
  - name: a skip hides no forbidden outcome
    description: "fail: of 1 in all"
    buffers: {a: "int[1]", b: "int[1]"}
    steps:
      - {run: "pairs(a, b, int(0))", tally: {y: "result(b)[0]"}, forbidden: y == 0}
      - requires: opencl < 1.0
  - name: outcomes that were never written
    description: "fail: never written"
    buffers: {a: "int[8]", b: "int[8]"}
    steps:
      - {run: "pairs(a, b, int(9))", global: 4, tally: {x: result(a)}, forbidden: x == 2}
  - name: a tally of declared data
    description: "error: not what it holds now"
    buffers: {a: "int[8] = 0", b: "int[8]"}
    steps:
      - {run: "pairs(a, b, int(9))", global: 8, tally: {x: a}, forbidden: x == 1}
  - name: a second context
    description: pass
    let: {there: new_context(device)}
    buffers: {here_y: "int[4] = i", there_y: "int[4] = 10 * i with there"}
    steps:
      - {run: double_it(there_y), global: 4}
      - {run: double_it(here_y), global: 4, expect: {here_y: 2 * i, there_y: 20 * i}}
      - check: there_y.context == there && here_y.context == context && program_of(there).context == there
  - name: a second device
    description: pass
    env: {POCL_DEVICES: pthread basic}
    requires: has(int, other)
    let: {other: other_device(), there: new_context(other)}
    buffers: {y: "int[4] = i with there"}
    run: double_it(y)
    global: 4
    expect: {y: 2 * i}
    check: queue_of(there).device == other && other != device && !has("cl_acme_nothing", other)
  - name: a wrong result on a second device
    description: "fail: does not hold"
    env: {POCL_DEVICES: pthread basic}
    let: {there: new_context(other_device())}
    buffers: {y: "int[4] = i with there"}
    run: double_it(y)
    global: 3
    expect: {y: 2 * i}
  - name: no second device
    description: "skip: no second device"
    let: {there: new_context(other_device())}
    check: there != context
  - name: a sampler follows its kernel into another context
    description: pass
    source: "kernel void k(read_only image2d_t p, sampler_t s, global float4 *y) { *y = read_imagef(p, s, (int2)0); }"
    let: {there: new_context(device)}
    images: {p: "float4[1][1] = 3 with CL_RGBA, CL_FLOAT, there"}
    buffers: {y: "float4[1] with there"}
    steps:
      - {run: "k(p, sampler(CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST), y)", expect: {y: 3}}
