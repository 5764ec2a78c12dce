description: Branches, switches, loops and phis, in which neighbouring work-items go different ways.
import: lib/kernel.yaml
let: {COUNT: 64}
functions:
  # A loop that adds n ^ b for each n below a, with its own ids.
  loop(name, control): >-
    join(["OpBranch %${name}_start", "%${name}_start = OpLabel", "OpBranch %${name}_head", "%${name}_head = OpLabel",
    "%${name}_n = OpPhi %uint %u0 %${name}_start %${name}_next %${name}_turn",
    "%${name} = OpPhi %uint %u0 %${name}_start %${name}_sum %${name}_turn",
    "%${name}_more = OpULessThan %bool %${name}_n %a",
    "OpLoopMerge %${name}_end %${name}_turn ${control}",
    "OpBranchConditional %${name}_more %${name}_turn %${name}_end", "%${name}_turn = OpLabel",
    "%${name}_term = OpBitwiseXor %uint %${name}_n %b", "%${name}_sum = OpIAdd %uint %${name} %${name}_term",
    "%${name}_next = OpIAdd %uint %${name}_n %u1", "OpBranch %${name}_head", "%${name}_end = OpLabel"], "\n")
  total(at): uint(sum(if(n < a[at], n ^ b[at], 0) for n in 0..32))
cases:
  - name: selections
    description: Controls and weights are only hints, and blocks need no order beyond following their dominators.
    rule: ["${SPIRV}#OpSelectionMerge", "${SPIRV}#OpBranchConditional", "${SPIRV}#OpPhi", "${SPIRV}#OpUnreachable"]
    texts:
      body: |
        %less = OpULessThan %bool %a %b
        OpSelectionMerge %joined DontFlatten
        OpBranchConditional %less %then %else 1 1000
        %else = OpLabel
        %below = OpULessThan %bool %a %c
        OpSelectionMerge %inner_joined Flatten
        OpBranchConditional %below %inner_joined %inner
        %inner = OpLabel
        OpStore %at_c %u7
        OpBranch %inner_joined
        %inner_joined = OpLabel
        %inner_value = OpPhi %uint %c %else %a %inner
        OpBranch %joined
        %never = OpLabel
        OpUnreachable
        %then = OpLabel
        OpBranch %joined
        %joined = OpLabel
        %value = OpPhi %uint %b %then %inner_value %inner_joined
        %place = OpPhi %global_uint %at_b %inner_joined %at_a %then
        %flag = OpPhi %bool %less %then %below %inner_joined
        OpNop
      results: |
        %value
        OpLoad %uint %place
        OpCopyObject %bool %flag
    expect:
      out[row("value")]: if(a[j] < b[j], b[j], max(a[j], c[j]))
      out[row("place")]: min(a[j], b[j])
      out[row("flag")]: a[j] < b[j] || a[j] < c[j]
      c: if(a[i] >= b[i] && a[i] >= c[i], 7, c[i])

  - name: both ways lead to one block
    description: A phi names each parent once, however many of its edges arrive.
    rule: ["${SPIRV}#OpPhi", "${SPIRV}#OpSwitch"]
    texts:
      body: |
        OpSwitch %a %other 1 %joined 2 %joined 5 %joined
        %other = OpLabel
        OpBranch %joined
        %joined = OpLabel
        %value = OpPhi %uint %b %entry %c %other
      results: "%value"
    buffers:
      a: uint[COUNT] = i % 7
    expect:
      out: if(a[j] == 1 || a[j] == 2 || a[j] == 5, b[j], c[j])

  - name: a switch
    description: Its literals are as wide as the selector. One case falls through, and one cannot be reached.
    rule: ${SPIRV}#OpSwitch
    matrix:
      T, HIGH: {uchar: [uchar, 0xF3], ulong: [ulong, 0x100000003]}
    let: {IN: T}
    texts:
      body: |
        OpSelectionMerge %joined None
        OpSwitch %a %default ${HIGH} %high 3 %three 0 %low 1 %low 77 %never
        %high = OpLabel
        OpBranch %joined
        %three = OpLabel
        OpBranch %low
        %low = OpLabel
        %fallen = OpPhi %${T} %b %three %c %entry
        OpBranch %joined
        %never = OpLabel
        OpUnreachable
        %default = OpLabel
        OpBranch %joined
        %joined = OpLabel
        %value = OpPhi %${T} %one %high %fallen %low %a %default
        OpSwitch %b %only
        %only = OpLabel
      results: "%value"
    buffers:
      a: T[COUNT] = cycle(0, 1, 2, 3, HIGH, T.max, HIGH - 3)
    expect:
      out: if(a[j] == HIGH, 1, if(a[j] == 3, b[j], if(a[j] < 2, c[j], a[j])))

  - name: phis take their values at once
    description: Two of them swap at each turn of a loop that is a single block.
    rule: ${SPIRV}#OpPhi
    texts:
      body: |
        OpBranch %turn
        %turn = OpLabel
        %x = OpPhi %uint %b %entry %y %turn
        %y = OpPhi %uint %c %entry %x %turn
        %n = OpPhi %uint %u0 %entry %next %turn
        %next = OpIAdd %uint %n %u1
        %more = OpULessThan %bool %n %a
        OpBranchConditional %more %turn %end
        %end = OpLabel
      results: |
        %x
        %y
    buffers:
      a: uint[COUNT] = i % 5
    expect:
      out: if((a[j] + i) % 2 == 0, b[j], c[j])

  - name: leaving nested loops
    description: The inner loop goes on, continues the outer one, leaves both or returns.
    rule: ["${SPIRV}#OpBranchConditional", "${SPIRV}#OpReturn"]
    texts:
      body: |
        OpBranch %outer
        %outer = OpLabel
        %tens = OpPhi %uint %u0 %entry %next_tens %outer_turn
        OpBranch %inner
        %inner = OpLabel
        %ones = OpPhi %uint %u0 %outer %next_ones %inner_turn
        %number = OpIAdd %uint %tens %ones
        %found = OpIEqual %bool %number %a
        OpBranchConditional %found %end %inner_turn
        %inner_turn = OpLabel
        %next_ones = OpIAdd %uint %ones %u1
        %more_ones = OpULessThan %bool %next_ones %u7
        OpBranchConditional %more_ones %inner %outer_turn
        %outer_turn = OpLabel
        %next_tens = OpIAdd %uint %tens %u10
        %more_tens = OpULessThan %bool %next_tens %a
        %just = OpIEqual %bool %next_tens %a
        %go_on = OpLogicalOr %bool %more_tens %just
        OpBranchConditional %go_on %outer %missing
        %missing = OpLabel
        OpReturn
        %end = OpLabel
      results: |
        %tens
        %ones
    buffers:
      a: uint[COUNT] = i
      out: uint[2][COUNT] = 999
    expect:
      out: if(j % 10 >= 7, 999, if(i == 0, j - j % 10, j % 10))

  - name: loop controls
    rule: ${SPIRV}#OpLoopMerge
    texts:
      body: ${loop("plain", "None")} ${loop("unrolled", "Unroll")} ${loop("rolled", "DontUnroll")}
      results: |
        %plain
        %unrolled
        %rolled
    buffers:
      a: uint[COUNT] = i % 19
    expect:
      out: total(j)

  - name: loop controls of 1.1
    description: They promise independent turns, so only the counters are used.
    rule: [env:required-capabilities-1.1, "${SPIRV}#OpLoopMerge"]
    texts:
      version: "1.1"
      body: ${loop("free", "DependencyInfinite")} ${loop("bound", "Unroll|DependencyLength 1")}
      results: |
        %free_n
        %bound_n
    buffers:
      a: uint[COUNT] = i % 19
    expect:
      out: a[j]

  - name: loop controls of 1.4
    rule: [env:required-capabilities-1.4, "${SPIRV}#OpLoopMerge"]
    texts:
      version: "1.4"
      body: |
        ${loop("bounded", "MinIterations|MaxIterations 2 32")}
        ${loop("multiple", "IterationMultiple 1")}
        ${loop("peeled", "PeelCount 3")}
        ${loop("partial", "PartialCount 4")}
      results: |
        %bounded
        %multiple
        %peeled
        %partial
    buffers:
      a: uint[COUNT] = 2 + i % 19
    expect:
      out: total(j)

  - name: expectations and assumptions
    rule: [cl_khr_expect_assume, env:opencl_extensions]
    texts:
      capabilities: OpCapability ExpectAssumeKHR OpExtension "SPV_KHR_expect_assume"
      body: |
        %small = OpULessThan %bool %a %u16
        OpAssumeTrueKHR %small
      results: OpExpectKHR %uint %a %u3
    buffers:
      a: uint[COUNT] = i % 16
    expect:
      out: a[j]
