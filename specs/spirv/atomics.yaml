description: Each atomic instruction returns the old value and leaves the new one, with each scope and order.
import: lib/kernel.yaml
let:
  # Before 3.0 the version tells what there is.
  abilities: >-
    if(opencl >= 3.0, device.atomic_memory_capabilities,
    if(opencl >= 2.0, 0x7F, CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_DEVICE))
functions:
  able(bits): (abilities & bits) == bits
  # Sets the cell to a, applies the instruction, and names what it returns and what it leaves.
  applied(op, operands): >-
    concat("OpStore %cell %a\n%old_${op} = OpAtomic${op} %${IN} %cell %scope %u0 ${operands}\n",
    "%${op} = OpLoad %${IN} %cell\n")
cases:
  - &operations
    name: operations
    rule: [env:validation-rules, "${SPIRV}#OpAtomicIAdd"]
    matrix:
      T, CLASS, SCOPE, NEEDS:
        global uint: [uint, CrossWorkgroup, 1, CL_DEVICE_ATOMIC_SCOPE_DEVICE]
        local uint: [uint, Workgroup, 2, CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP]
        global ulong: [ulong, CrossWorkgroup, 1, CL_DEVICE_ATOMIC_SCOPE_DEVICE]
    requires: able(NEEDS)
    let:
      IN: T
      COUNT: 64
      BINARY: '["Exchange", "IAdd", "ISub", "SMin", "UMin", "SMax", "UMax", "And", "Or", "Xor"]'
      ALL: concat(BINARY, ["IIncrement", "IDecrement", "CompareExchange"])
    texts:
      language: ${only("${CLASS}" == "Generic", opencl_c_2)}
      capabilities: |
        ${only(T == ulong, "OpCapability Int64Atomics")}
        ${only("${CLASS}" == "Generic", "OpCapability GenericPointer")}
      globals: |
        %scope = OpConstant %uint ${SCOPE}
        %pointer = OpTypePointer ${CLASS} %${T}
        ${only("${CLASS}" == "Workgroup", "%cell = OpVariable %pointer Workgroup")}
      body: |
        ${only("${CLASS}" == "CrossWorkgroup", "%cell = OpCopyObject %global_${T} %at_c")}
        ${only("${CLASS}" == "Generic", "%cell = OpPtrCastToGeneric %pointer %at_c")}
        ${join([applied(op, "%b") for op in BINARY], "")}
        ${applied("IIncrement", "")}
        ${applied("IDecrement", "")}
        ${applied("CompareExchange", "%u0 %b %c")}
        OpAtomicStore %cell %scope %u0 %b
        %Store = OpLoad %${T} %cell
        OpStore %cell %c
        %Load = OpAtomicLoad %${T} %cell %scope %u0
      results: |
        ${join(concat(["%old_${op}" for op in ALL], ["%${op}" for op in concat(ALL, ["Store", "Load"])]), "\n")}
    buffers:
      c: T[COUNT] = if(i % 2 == 0, a[i], a[i] ^ (1 << (T.bits - 1)))
    local: 1
    expect:
      out[0..len(ALL)]: a[j]
      out[row("Exchange")]: b[j]
      out[row("IAdd")]: T(a[j] + b[j])
      out[row("ISub")]: T(a[j] - b[j])
      out[row("SMin")]: T(min(T.signed(a[j]), T.signed(b[j])))
      out[row("UMin")]: min(a[j], b[j])
      out[row("SMax")]: T(max(T.signed(a[j]), T.signed(b[j])))
      out[row("UMax")]: max(a[j], b[j])
      out[row("And")]: a[j] & b[j]
      out[row("Or")]: a[j] | b[j]
      out[row("Xor")]: a[j] ^ b[j]
      out[row("IIncrement")]: T(a[j] + 1)
      out[row("IDecrement")]: T(a[j] - 1)
      out[row("CompareExchange")]: if(j % 2 == 0, b[j], a[j])
      out[row("Store")]: b[j]
      out[row("Load")]: c[j]
  - <<: *operations
    name: operations on other memory
    tags: [slow]
    matrix:
      T, CLASS, SCOPE, NEEDS:
        generic uint: [uint, Generic, 1, CL_DEVICE_ATOMIC_SCOPE_DEVICE]
        local ulong: [ulong, Workgroup, 2, CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP]
        all devices: [uint, CrossWorkgroup, 0, CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES]

  - name: contended, with each order
    description: Every work-item draws a different ticket from each of five counters.
    rule: [env:validation-rules, "${SPIRV}#OpAtomicIIncrement"]
    requires: able(CL_DEVICE_ATOMIC_SCOPE_DEVICE | CL_DEVICE_ATOMIC_ORDER_ACQ_REL | CL_DEVICE_ATOMIC_ORDER_SEQ_CST)
    let:
      COUNT: 4096
      # Relaxed, Acquire, Release, AcquireRelease and SequentiallyConsistent, on CrossWorkgroupMemory.
      ORDERS: "[0x200, 0x202, 0x204, 0x208, 0x210]"
    texts:
      globals: ${join(["%order${n} = OpConstant %uint ${ORDERS[n]}" for n in 0..5], "\n")}
      parameter_types: "%global_uint"
      parameters: "%counters = OpFunctionParameter %global_uint"
      body: ${join(["%counter${n} = OpInBoundsPtrAccessChain %global_uint %counters %u${n}" for n in 0..5], "\n")}
      results: ${join(["OpAtomicIIncrement %uint %counter${n} %Device %order${n}" for n in 0..5], "\n")}
    buffers:
      counters: uint[5] = 0
    run: test(out, a, b, c, counters)
    expect:
      counters: COUNT
    check: all(sorted(result(out)[n]) == [ticket for ticket in 0..COUNT] for n in 0..5)

  - name: a weak exchange
    description: It may fail for no reason, as that of OpenCL C may.
    rule: ${SPIRV}#OpAtomicCompareExchangeWeak
    requires: able(CL_DEVICE_ATOMIC_SCOPE_DEVICE)
    texts:
      results: OpAtomicCompareExchangeWeak %uint %at_c %Device %u0 %u0 %b %a
    buffers:
      c: uint[COUNT] = if(i % 2 == 0, a[i], ~a[i])
    expect:
      out: c[j]
      c: if(i % 2 == 0, one_of(b[i], c[i]), c[i])

  - name: flags
    rule: ["${SPIRV}#OpAtomicFlagTestAndSet", "${SPIRV}#OpAtomicFlagClear"]
    requires: [opencl >= 2.0, able(CL_DEVICE_ATOMIC_SCOPE_DEVICE)]
    texts:
      body: |
        OpAtomicFlagClear %at_c %Device %u0
        %first = OpAtomicFlagTestAndSet %bool %at_c %Device %u0
        %second = OpAtomicFlagTestAndSet %bool %at_c %Device %u0
        OpAtomicFlagClear %at_c %Device %u0
      results: |
        OpCopyObject %bool %first
        OpCopyObject %bool %second
        OpAtomicFlagTestAndSet %bool %at_c %Device %u0
    expect:
      out: "[0, 1, 0][i]"

  - name: reals are loaded, stored and exchanged
    description: The environment names only integers for atomic instructions, though OpenCL C has these.
    tags: [advisory]
    rule: [env:validation-rules, "${SPIRV}#OpAtomicExchange"]
    requires: able(CL_DEVICE_ATOMIC_SCOPE_DEVICE)
    let: {IN: float}
    texts:
      body: OpAtomicStore %at_c %Device %u0 %a
      results: |
        OpAtomicExchange %float %at_c %Device %u0 %b
        OpAtomicLoad %float %at_c %Device %u0
    buffers:
      a: float[COUNT] = i + 0.25
      b: float[COUNT] = -i - 0.5
    expect:
      out: "[a[j], b[j]][i]"
