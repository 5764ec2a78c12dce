source: |
  kernel void add(global int *y, int n) { y[get_global_id(0)] += n; }
  kernel void advance(global const int *from, global int *to) { size_t i = get_global_id(0); to[i] = from[i] + 1; }
  kernel void nothing(global int *y) {}
  kernel void sums(global int *y, global const int *x) { for (int n = 0, all = 0; n < 4; n++) y[n] = all += x[n]; }
buffers:
  y: int[4] = 0
functions:
  twice(v): 2 * v
  first(memory): result(memory)[0]
  stale(memory): memory[0]
procedures:
  bump(memory, by):
    - run: add(memory, int(by))
      global: 4
      let: {last: by}
  bump_and_expect(by, wanted):
    - do: bump(y, by)
      expect: {y: wanted}
cases:
  - name: a function that reads a result
    description: pass
    run: add(y, int(twice(3)))
    check: first(y) == twice(3)
  - name: a function that finds a wrong result
    description: "fail: is false"
    run: add(y, int(5))
    check: first(y) == twice(3)
  - name: a function that reads only the declared data
    description: "error: not what it holds now"
    run: add(y, int(5))
    check: stale(y) == 0
  - name: a function does not see what steps bind
    description: "error: unknown name `n`"
    functions: {"plus(v)": v + n}
    steps:
      - let: {n: 1}
      - expect: {y: plus(0)}
  - name: a recurrence
    description: pass
    buffers: {x: "int[4] = i + 1"}
    let: {want: "int[4] = if(i == 0, x[0], want[i - 1] + x[i])"}
    run: sums(y, x)
    expect: {y: want}
  - name: a step's array over an earlier one of its name
    description: pass
    let: {want: "int[4] = -1"}
    steps:
      - let: {want: "int[4] = want[i] + 1"}
        expect: {y: want}
  - name: what a procedure binds stays, and its parameters do not
    description: pass
    steps:
      - let: {by: 7}
      - do: bump(y, 2)
        expect: {y: 2}
        check: last == 2 && by == 7
  - name: a failure in a procedure
    description: "fail: in this `do` of `bump_and_expect`"
    steps:
      - do: bump_and_expect(1, 1)
      - do: bump_and_expect(1, 3)
  - name: a group under one condition
    description: pass
    steps:
      - when: opencl < 1.0
        steps: [{do: "bump(y, 1)"}, {check: false}]
      - steps: [{do: "bump(y, 2)"}]
      - {expect: {y: last}}
  - name: a failure in a group
    description: "fail: does not hold"
    steps:
      - steps: [{expect: {y: 1}}]
  - name: a while that the device ends
    description: pass
    steps:
      - let: {turns: 0}
      - while: first(y) < 5
        carry: [turns]
        steps:
          - {do: "bump(y, 2)", let: {turns: turns + 1}}
      - {expect: {y: 6}, check: turns == 3}
  - name: a while that ends late
    description: "fail: `turns == 2` is false"
    steps:
      - let: {turns: 0}
      - while: first(y) < 5
        carry: [turns]
        steps:
          - {do: "bump(y, 2)", let: {turns: turns + 1}}
      - check: turns == 2
  - name: a while that never ends
    description: "fail: has reached the limit of 16384 turns"
    host: {flag: "int[1] = 1"}
    steps:
      - while: result(flag)[0] == 1
        steps: [{let: {n: 0}}]
      - expect: {y: 0}
  - name: a while on what was never written
    description: "fail: never written"
    buffers: {more: "int[1]"}
    steps:
      - run: nothing(more)
      - while: result(more)[0] == 1
        steps: [{run: nothing(more)}]
      - expect: {y: 0}
  - name: a while without a turn tests nothing
    description: skip
    steps:
      - while: 1 > 2
        carry: [y]
        steps: [{check: false}]
  - name: two buffers change places
    description: pass
    buffers: {z: "int[4]"}
    steps:
      - let: {from: y, to: z}
      - while: first(from) < 3
        carry: [from, to]
        steps:
          - {run: "advance(from, to)", global: 4, let: {spare: from, from: to, to: spare}}
      - expect: {from: 3, y: 2}
  - name: a for carries a sum
    description: pass
    let: {total: 0}
    steps:
      - for: n in 1..5
        carry: [total]
        steps:
          - {do: "bump(y, n)", let: {total: total + n}}
      - {expect: {y: total}, check: total == 10}
  - name: nothing to carry
    description: "error: has no value to carry"
    steps:
      - {for: n in 0..2, carry: [total], steps: [{check: n < 2}]}
  - name: steps in a callback
    description: pass
    steps:
      - call: gate = clCreateUserEvent()
      - call: clEnqueueMarkerWithWaitList(event = &reached)
      - call: clSetEventCallback(reached, CL_COMPLETE, &told)
        callback: [{call: "clSetUserEventStatus(gate, CL_COMPLETE)"}]
      - call: clFlush()
      - {call: "clWaitForEvents(event_list = [gate])", wait: told.count == 1}
  - name: a failure in a callback frees those that wait for it
    description: "fail: in call 1 of the callback"
    steps:
      - call: gate = clCreateUserEvent()
      - call: clEnqueueMarkerWithWaitList(event = &reached)
      - call: clSetEventCallback(reached, CL_COMPLETE, &told)
        callback:
          - check: reached.command_execution_status != CL_COMPLETE
          - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clFlush()
      - {call: "clWaitForEvents(event_list = [gate])", wait: told.count == 1}
  - name: a failure in a callback after the last step
    description: "fail: `late.status != CL_COMPLETE` is false"
    steps:
      - call: clEnqueueMarkerWithWaitList(event = &reached)
      - call: clSetEventCallback(reached, CL_COMPLETE, &late)
        callback: [{check: late.status != CL_COMPLETE}]
  - name: a callback whose steps never run
    description: "error: its steps never ran"
    steps:
      - call: clSetMemObjectDestructorCallback(y, &gone)
        callback: [{check: false}]
  - name: steps without a callback
    description: "error: passes no callback"
    steps:
      - {call: clFlush(), callback: [{check: false}]}
  - name: a reference in C
    description: pass
    reference_file: references.c
    buffers: {x: "int[4] = i + 1"}
    host: {want: "int[4]"}
    steps:
      - reference: running_sums(want, x, int(4))
      - {run: "sums(y, x)", expect: {y: result(want)}}
  - name: a reference that differs
    description: "fail: does not hold"
    reference_file: references.c
    buffers: {x: "int[4] = i + 1"}
    host: {want: "int[4] = 0"}
    steps:
      - reference: running_sums(want, x, int(3))
      - {run: "sums(y, x)", expect: {y: result(want) within 1 abs}}
  - name: a reference that is not there
    description: "error: has no function `absent`"
    reference_file: references.c
    host: {want: "int[4]"}
    steps:
      - {reference: absent(want), expect: {y: 0}}
  - name: a reference with nowhere to write
    description: "error: no array to write"
    reference_file: references.c
    steps:
      - {reference: "running_sums(y, y, int(4))", expect: {y: 0}}
  - name: a header that changes
    description: pass
    source: "#include \"value.h\"\nkernel void put(global int *y) { *y = VALUE; }"
    options: -I ${scratch}
    steps:
      - {save: {value.h: "#define VALUE 1"}, run: put(y), expect: {"y[0]": 1}}
      - {save: {value.h: "#define VALUE 2"}, call: 'clBuildProgram(program, options = "-I ${scratch}")'}
      - {run: put(y), expect: {"y[0]": 2}}
  - name: a header that changes, and no new build
    description: "fail: does not hold"
    source: "#include \"value.h\"\nkernel void put(global int *y) { *y = VALUE; }"
    options: -I ${scratch}
    steps:
      - {save: {value.h: "#define VALUE 1"}, run: put(y)}
      - {save: {value.h: "#define VALUE 2"}, run: put(y), expect: {"y[0]": 2}}
  - name: a file outside the scratch folder
    description: "error: not a file in the scratch folder"
    steps:
      - {let: {up: '".."'}}
      - {save: {"${up}/value.h": ""}, expect: {y: 0}}
  - name: a mistake in assembly
    description: "error: OpCapabilty"
    il: OpCapabilty Kernel
    run: nothing(y)
  - name: memory that does not grow
    description: pass
    steps:
      - let: {before: process.memory}
      - for: n in 0..50
        steps:
          - call: big = clCreateBuffer(size = 1 << 22)
          - call: clEnqueueFillBuffer(buffer = big, pattern = int(1))
          - call: clFinish()
          - call: clReleaseMemObject(big)
      - check: process.memory - before < 100 << 20
  - name: memory that leaks
    description: "fail: is false"
    steps:
      - let: {before: process.memory}
      - for: n in 0..50
        steps:
          - call: big = clCreateBuffer(size = 1 << 22)
          - call: clEnqueueFillBuffer(buffer = big, pattern = int(1))
          - call: clFinish()
      - check: process.memory - before < 100 << 20
  - name: a norm that is small
    description: pass
    buffers: {z: "float2[64] = if(i == 3, 1.001, 1)"}
    expect: {z: 1 within 2e-4 l2}
  - name: a norm that is too large
    description: fail
    buffers: {z: "float2[64] = if(i == 3, 1.002, 1)"}
    expect: {z: 1 within 2e-4 l2}
  - name: as many outliers as are allowed
    description: pass
    buffers: {z: "int2[64] = i < 2"}
    expect: {z: 0 outliers 2}
  - name: one outlier too many
    description: fail
    buffers: {z: "int2[64] = i < 3"}
    expect: {z: 0 outliers 2}
  - name: poison is no outlier
    description: fail
    buffers: {z: "int[4]"}
    steps: [{write: {"z[0..3]": 0}, expect: {z: 0 outliers 2}}]
  - name: a reference that works in place
    description: pass
    reference_file: references.c
    host: {want: "int[4] = i"}
    steps:
      - {reference: "increment(want, want)", expect: {want: i + 1}}
  - name: a callback that alone names itself
    description: "error: was not called"
    steps:
      - call: gate = clCreateUserEvent()
      - call: clSetEventCallback(gate, CL_COMPLETE, &told)
        callback: [{check: told.status == CL_COMPLETE}]
  - name: memory carried through a loop that the driver ends
    description: pass
    buffers: {z: "int[4] = 2"}
    steps:
      - let: {now: y, n: 0}
      - {while: "n < result(z)[0]", carry: [now, n], steps: [{let: {now: z, n: n + 1}}]}
      - expect: {now: 2}
  - name: a count carried through two such loops
    description: pass
    buffers: {z: "int[1] = 2"}
    steps:
      - let: {total: 0}
      - for: a in 0..result(z)[0]
        carry: [total]
        steps:
          - let: {b: 0}
          - {while: b <= a, carry: [total, b], steps: [{let: {total: total + 1, b: b + 1}}]}
      - check: total == 3
