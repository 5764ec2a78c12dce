# What an export translates into C. Each condition is here once where it holds, and once where it does not.
buffers:
  x: int[4][4] = 4 * i + j
cases:
  - name: numbers of either sign
    description: pass
    call: gate = clCreateUserEvent()
    check:
      - x.size == 64 && x.size > -1 && x.offset - 1 < 0
      - gate.command_execution_status < x.size
      - (x.flags & CL_MEM_READ_WRITE) != 0 && x.size * x.size / 3 % 7 == 0
      - if(x.size > 64, 1, min(x.size, 3)) == 3 && uchar(x.size * 5) == 64
  - {name: an unsigned number is not below a negative one, description: fail, check: x.size < -1}
  - {name: a difference does not wrap, description: fail, check: x.offset - 1 > 0}
  - name: handles, lists and texts
    description: pass
    check:
      - x.context == context && x.associated_memobject == NULL && context.devices == [device]
      - all(each.platform == platform for each in context.devices) && count(each == device for each in context.devices) == 1
      - contains(device.version, "OpenCL") && matches(device.version, "^OpenCL \\d+\\.\\d") && len(device.name) > 0
  - {name: a longer list, description: fail, check: "context.devices == [device, device]"}
  - {name: one wrong entry, description: fail, check: all(each == NULL for each in context.devices)}
  - {name: all of nothing, description: fail, check: all(n >= 0 for n in 0..x.offset)}
  - {name: a pattern, description: fail, check: 'matches(device.version, "^\\d")'}
  - name: a text with answers in it
    description: pass
    check: ['"${x.size}% of ${device.name}" != "64% of "', 'matches("aaaa", "^a{${x.size / 16}}$")']
  - {name: another text, description: fail, check: '"${x.size}%" == "65%"'}
  - name: threads that wait for each other
    description: pass
    steps:
      - call: gate = clCreateUserEvent()
      - for: role in 0..3
        threads: true
        steps:
          - {when: role < 2, wait: gate.command_execution_status == CL_COMPLETE}
          - {when: role == 2, call: "clSetUserEventStatus(gate, CL_COMPLETE)"}
  - name: one thread of several
    description: fail
    steps: [{for: n in 0..3, threads: true, steps: [{check: x.size > 63 * (n % 2) + n}]}]
  - name: results
    description: pass
    check: ["result(x)[1][2] == 6", "sum(result(x)[3]) == 54", result(x) == x]
  - {name: a wrong result, description: fail, check: "max(result(x)[3]) == 14"}
  - name: answers as arguments, conditions and ranges
    description: pass
    host: {h: "int[16]"}
    steps:
      - let: {bytes: x.size}
      - call: clEnqueueReadBuffer(buffer = x, offset = 0, size = bytes, ptr = h)
        expect: {h: i + bytes - 64}
      - when: bytes != 64
        call: clCreateBuffer(size = 0)
      - for: n in 0..bytes / 32
        steps: [{call: clCreateBuffer(size = n + 1)}]
  - name: a step that an answer lets run
    description: fail
    steps:
      - call: clFinish()
      - {when: x.size == 64, call: clCreateBuffer(size = 0)}
  - name: the last turn that an answer gives
    description: fail
    steps: [{for: n in 0..x.size / 32, steps: [{call: clCreateBuffer(size = 1 - n)}]}]
  - {name: an expected value from an answer, description: fail, expect: {x: "4 * i + j + x.size / 64 * (i == 3)"}}
  - {name: a requirement on an answer, description: skip, requires: x.size == 1, call: clFinish()}
  - name: a query with the spec's own room
    description: pass
    steps:
      - call: clGetMemObjectInfo(x, CL_MEM_SIZE, 0, NULL, &needed)
      - call: size = clGetMemObjectInfo(x, CL_MEM_SIZE, needed)
        check: [needed == sizeof(size_t), size == 64]
      - call: clGetMemObjectInfo(x, CL_MEM_SIZE, needed - 1)
        error: CL_INVALID_VALUE
  - name: within a tolerance
    description: pass
    host: {h: "float2[3] = 1.5 + 4 * FLT_EPSILON, -0.0, nan, inf, 7, 9", d: "double[2] = 1 - 0x1p-53, 0.1", s: "half[1] = 3"}
    expect:
      h: 1.5, 0, nan, inf, _, one_of(2, 9) within 4 ulp
      d: 1, 0.1 within 1 ulp
      s: 3.01 within 0.1 abs
      "x[1..3][1..3]": 4 * i + j + 1 within 1 abs
      "x[3]": 15, 13, 14, 12 unordered
  - {name: one ulp too many, description: fail, host: {h: "float[1] = 1.5 + 5 * FLT_EPSILON"}, expect: {h: 1.5 within 4 ulp}}
  - {name: between two options, description: fail, expect: {"x[0][1]": "one_of(0, 2)"}}
  - {name: the corner of a rectangle, description: fail, expect: {"x[1..3][1..3]": "5, 6, 9, 11"}}
  - {name: a repeated element, description: fail, expect: {"x[3]": "15, 13, 13, 12 unordered"}}
  - name: fields of two options
    description: fail
    types: {Pair: "struct { char a; float b; }"}
    host: {h: "Pair[1] = Pair(1, 4)"}
    expect: {h: "one_of(Pair(1, 2), Pair(3, 4))"}
  - name: big data in every form
    description: pass
    buffers: {noise: "float3[3000] = random()", table: "float[100] = if(i == 9, inf, i)", stairs: "uchar[300] = uchar(7 - 3 * i)"}
    expect: {noise: noise, table: table, stairs: stairs}
  - name: the last of big data
    description: fail
    buffers: {noise: "uint[5000] = random()"}
    expect: {noise: "noise[i] ^ (i == 4999)"}
  - name: addresses in data
    description: pass
    host: {h: "int[4]", links: "pointer[2] = address(h[1]), NULL"}
    expect: {links: "address(h[1]), NULL"}
    check: ["result(links)[0] == address(h[1])", "address(h[2]) % 128 == 8"]
  - name: names that C has taken
    description: pass
    buffers: {status: "int[1] = 1", static: "int[1] = 2", NAN_: "int[1] = 3", poisoned: "int[1] = 4", unix: "int[1] = 5"}
    expect: {status: 1, static: 2, NAN_: 3, poisoned: 4, unix: 5}
  - name: a formula is rounded once
    description: pass
    buffers: {big: "double[1] = 0x1p53", odd: "long[1] = (1 << 53) + 1"}
    check: ["result(big)[0] + 1 - result(big)[0] == 1", "result(odd)[0] - result(big)[0] == 1", "result(odd)[0] * 2 << 3 > 1 << 57"]
  - name: a formula is not rounded at each step
    description: fail
    buffers: {big: "double[1] = 0x1p53"}
    check: result(big)[0] + 1 - result(big)[0] == 0
