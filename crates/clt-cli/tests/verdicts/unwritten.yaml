# Poison that only a second run can find, which exported C does not make.
source: |
  kernel void count(global int *n) { atomic_add(n, 3); }
  kernel void gather(global float *sum, float by) { *sum += by; }
  kernel void near(global int *y) { *y = 0x7B7B0001; }
  kernel void ends(global int *y) { y[0] = y[3] = 1; }
reference_file: references.c
cases:
  - name: a count on top of poison
    description: "fail: were computed from poison"
    buffers: {n: "int[1]"}
    run: count(n)
    check: result(n)[0] > 0
  - name: sums that poison swallows
    description: "fail: were computed from poison"
    buffers: {a: "float[1]", b: "float[1]"}
    steps:
      - run: gather(a, float(1))
      - {run: "gather(b, float(1000))", expect: {a: result(b)}}
  - name: a result near poison
    description: pass
    buffers: {y: "int[1]"}
    run: near(y)
    check: result(y)[0] > 0
  - name: an atomic load of poison
    description: "fail: never written"
    host: {n: "int[2]"}
    atomic: seen = load(n[1])
    check: seen != 0
  - name: an atomic store over poison
    description: pass
    host: {n: "int[1]"}
    steps:
      - atomic: store(n[0], 1)
      - {atomic: "seen = load(n[0])", check: seen == 1}
  - name: a reference and a kernel with the same gap
    description: "error: left a part of `want` unwritten"
    buffers: {y: "int[4]"}
    host: {want: "int[4]"}
    steps:
      - reference: ends(want)
      - {run: ends(y), expect: {y: "want[i]"}}
  - name: a gap in the reference alone
    description: "error: left a part of `want` unwritten"
    buffers: {y: "int[4] = 1"}
    host: {want: "int[4]"}
    steps:
      - {reference: ends(want), expect: {y: result(want)}}
  - name: a gap that is not used
    description: pass
    buffers: {y: "int[4]"}
    host: {want: "int[4]"}
    steps:
      - reference: ends(want)
      - {run: ends(y), expect: {"y[3]": "want[3]"}}
