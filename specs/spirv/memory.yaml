description: Variables of each storage class, access chains, loads, stores, copies and casts of pointers.
import: lib/kernel.yaml
types:
  Record: struct { uchar tag; uint2 pair; uint list[3]; ulong wide; }
cases:
  - name: access chains
    description: Indices have any width, and the first of a pointer's chain has a sign.
    rule: [env:_alignment_of_types, "${SPIRV}#OpAccessChain", "${SPIRV}#OpPtrAccessChain"]
    texts:
      globals: &record |
        %array = OpTypeArray %uint %u3
        %Record = OpTypeStruct %uchar %uint2 %array %ulong
        %global_Record = OpTypePointer CrossWorkgroup %Record
        %minus_one = OpConstant %uint 0xFFFFFFFF
        %minus_two = OpConstant %uchar 0xFE
      parameter_types: "%global_Record"
      parameters: "%records = OpFunctionParameter %global_Record"
      body: |
        %index = OpUMod %uint %a %u3
        %own = OpPtrAccessChain %global_Record %records %id
        %element = OpAccessChain %global_uint %own %u2 %index
        %lane = OpInBoundsAccessChain %global_uint %own %u1 %u1
        %ahead = OpInBoundsPtrAccessChain %global_uint %own %u2 %u2 %u2
        %back = OpPtrAccessChain %global_uint %ahead %minus_one
        %back_by_byte = OpInBoundsPtrAccessChain %global_uint %ahead %minus_two
      results: |
        OpLoad %uint %element
        OpLoad %uint %lane
        OpLoad %uint %ahead
        OpLoad %uint %back
        OpLoad %uint %back_by_byte
    buffers:
      records: Record[COUNT + 2] = random()
    run: test(out, a, b, c, records)
    expect:
      out[row("element")]: records[j].list[a[j] % 3]
      out[row("lane")]: records[j].pair.y
      out[row("ahead")]: records[j + 2].list[2]
      out[row("back")]: records[j + 2].list[1]
      out[row("back_by_byte")]: records[j + 2].list[0]

  - name: a whole struct is moved
    rule: ${SPIRV}#${SEE}
    matrix:
      SEE, MOVE:
        load and store: [OpStore, "%value = OpLoad %Record %from OpStore %to %value"]
        OpCopyMemory: [OpCopyMemory, "OpCopyMemory %to %from"]
    texts:
      globals: *record
      parameter_types: "%global_Record %global_Record"
      parameters: |
        %copies = OpFunctionParameter %global_Record
        %records = OpFunctionParameter %global_Record
      body: |
        %to = OpInBoundsPtrAccessChain %global_Record %copies %id
        %from = OpInBoundsPtrAccessChain %global_Record %records %id
        ${MOVE}
    buffers:
      copies: Record[COUNT + 1] = random()
      records: Record[COUNT] = random()
    run: test(out, a, b, c, copies, records)
    expect:
      copies: if(i < COUNT, records[i], copies[i])

  - name: copies of a size
    description: Each work-item copies 1 to 16 bytes, and 3 more from a constant.
    rule: ${SPIRV}#OpCopyMemorySized
    texts:
      globals: |
        %global_uchar = OpTypePointer CrossWorkgroup %uchar
        %constant_uint = OpTypePointer UniformConstant %uint
        %bytes = OpConstant %uint 0x04030201
        %fixed = OpVariable %constant_uint UniformConstant %bytes
        %stride = OpConstant %ulong 21
      parameter_types: "%global_uchar %global_uchar"
      parameters: |
        %copies = OpFunctionParameter %global_uchar
        %originals = OpFunctionParameter %global_uchar
      body: |
        %start = OpIMul %ulong %id %stride
        %to = OpInBoundsPtrAccessChain %global_uchar %copies %start
        %from = OpInBoundsPtrAccessChain %global_uchar %originals %id
        OpCopyMemorySized %to %from %a
        %tail = OpInBoundsPtrAccessChain %global_uchar %to %u16
        OpCopyMemorySized %tail %fixed %u3 Aligned 1
    buffers:
      a: uint[COUNT] = i + 1
      copies: uchar[COUNT][21] = 0
      originals: uchar[32] = 200 + i
    run: test(out, a, b, c, copies, originals)
    expect:
      copies: if(j <= i, 200 + i + j, if(j >= 16 && j < 19, j - 15, 0))

  - name: memory operands and lifetimes
    rule: ["${SPIRV}#OpLoad", "${SPIRV}#OpLifetimeStart"]
    texts:
      variables: "%cell = OpVariable %private_uint Function"
      body: |
        OpLifetimeStart %cell 0
        OpStore %cell %a Volatile|Aligned 4
        %first_life = OpLoad %uint %cell Volatile
        OpLifetimeStop %cell 0
        OpLifetimeStart %cell 0
        OpStore %cell %c Aligned 4
        %second_life = OpLoad %uint %cell None
        OpLifetimeStop %cell 0
        OpStore %at_c %b Nontemporal
      results: |
        %first_life
        %second_life
        OpLoad %uint %at_b Volatile|Aligned|Nontemporal 4
    expect:
      out: "[a[j], c[j], b[j]][i]"
      c: b[i]

  - name: private and constant variables
    description: A function's variable gets its initial value again at each call.
    rule: ${SPIRV}#OpVariable
    texts:
      globals: |
        %array = OpTypeArray %uint %u4
        %private_array = OpTypePointer Function %array
        %constant_array = OpTypePointer UniformConstant %array
        %constant_uint = OpTypePointer UniformConstant %uint
        %private_bool = OpTypePointer Function %bool
        %values = OpConstantComposite %array %u3 %u5 %u7 %u11
        %zeros = OpConstantNull %array
        %true = OpConstantTrue %bool
        %table = OpVariable %constant_array UniformConstant %values
        %unary = OpTypeFunction %uint %uint
      helpers: |
        %add_nine = OpFunction %uint DontInline %unary
        %term = OpFunctionParameter %uint
        %add_entry = OpLabel
        %total = OpVariable %private_uint Function %u9
        %old = OpLoad %uint %total
        %new = OpIAdd %uint %old %term
        OpStore %total %new
        OpReturnValue %new
        OpFunctionEnd
      variables: |
        %list = OpVariable %private_array Function %values
        %cleared = OpVariable %private_array Function %zeros
        %flag = OpVariable %private_bool Function %true
      body: |
        %index = OpBitwiseAnd %uint %a %u3
        %changed = OpAccessChain %private_uint %list %u1
        OpStore %changed %b
        %in_list = OpAccessChain %private_uint %list %index
        %in_cleared = OpAccessChain %private_uint %cleared %index
        %in_table = OpAccessChain %constant_uint %table %index
        %first_call = OpFunctionCall %uint %add_nine %a
      results: |
        OpLoad %uint %in_list
        OpLoad %uint %in_cleared
        OpLoad %uint %in_table
        OpLoad %bool %flag
        OpFunctionCall %uint %add_nine %b
    buffers:
      a: uint[COUNT] = i + 100
    expect:
      out[row("in_list")]: "[3, b[j], 7, 11][j % 4]"
      out[row("in_cleared")]: 0
      out[row("in_table")]: "[3, 5, 7, 11][j % 4]"
      out[row("flag")]: 1
      out[row("add_nine")]: uint(b[j] + 9)

  - name: global variables last from launch to launch
    description: One of them starts as the address of another.
    rule: ${SPIRV}#OpVariable
    requires: has("__opencl_c_program_scope_global_variables")
    let: {COUNT: 1}
    texts:
      globals: |
        %global_pointer = OpTypePointer CrossWorkgroup %global_uint
        %total = OpVariable %global_uint CrossWorkgroup %u9
        %pointer = OpVariable %global_pointer CrossWorkgroup %total
      body: |
        %target = OpLoad %global_uint %pointer
        %old = OpLoad %uint %target
        %new = OpIAdd %uint %old %a
        OpStore %total %new
      results: "%old"
    steps:
      - {run: "test(out, a, b, c)", expect: {out: 9}}
      - {run: "test(out, a, b, c)", expect: {out: "uint(9 + a[0])"}}

  - name: pointers as numbers and as values
    rule: ["${SPIRV}#OpConvertUToPtr", "${SPIRV}#OpBitcast", "${SPIRV}#OpSelect"]
    texts:
      globals: |
        %global_ushort = OpTypePointer CrossWorkgroup %ushort
        %private_pointer = OpTypePointer Function %global_uint
        %twelve = OpConstant %ulong 12
      variables: "%holder = OpVariable %private_pointer Function"
      body: |
        %address = OpConvertPtrToU %ulong %all_a
        %low_bits = OpConvertPtrToU %uint %at_a
        %first_low_bits = OpUConvert %uint %address
        %further = OpIAdd %ulong %address %twelve
        %from_number = OpConvertUToPtr %global_uint %further
        %halves = OpBitcast %global_ushort %at_b
        %at_high = OpInBoundsPtrAccessChain %global_ushort %halves %u1
        %high = OpLoad %ushort %at_high
        %less = OpULessThan %bool %a %b
        %chosen = OpSelect %global_uint %less %at_c %at_b
        OpStore %holder %chosen
        %held = OpLoad %global_uint %holder
        %bits = OpBitcast %ulong %at_c
        %from_bits = OpBitcast %global_uint %bits
      results: |
        OpISub %uint %low_bits %first_low_bits
        OpLoad %uint %from_number
        OpUConvert %uint %high
        OpLoad %uint %held
        OpLoad %uint %from_bits
    expect:
      out[row("low_bits")]: 4 * j
      out[row("from_number")]: a[3]
      out[row("high")]: b[j] >> 16
      out[row("held")]: if(a[j] < b[j], c[j], b[j])
      out[row("from_bits")]: c[j]

  - name: a struct that points to its own kind
    rule: ["${SPIRV}#OpTypeForwardPointer", "${SPIRV}#OpTypeOpaque"]
    texts:
      globals: |
        OpTypeForwardPointer %link Function
        %Hidden = OpTypeOpaque "Hidden"
        %handle = OpTypePointer CrossWorkgroup %Hidden
        %Node = OpTypeStruct %link %handle
        %link = OpTypePointer Function %Node
      variables: |
        %head = OpVariable %link Function
        %tail = OpVariable %link Function
      body: |
        %handle_a = OpBitcast %handle %at_a
        %handle_b = OpBitcast %handle %at_b
        %first = OpCompositeConstruct %Node %tail %handle_a
        %second = OpCompositeConstruct %Node %head %handle_b
        OpStore %head %first
        OpStore %tail %second
        %start = OpLoad %Node %head
        %next = OpCompositeExtract %link %start 0
        %reached = OpLoad %Node %next
        %found = OpCompositeExtract %handle %reached 1
        %place = OpBitcast %global_uint %found
      results: OpLoad %uint %place
    expect:
      out: b[j]

  - name: generic pointers
    rule: ["${SPIRV}#OpPtrCastToGeneric", "${SPIRV}#OpGenericCastToPtr"]
    local: 1
    texts: &generic
      language: ${opencl_c_2}
      capabilities: OpCapability GenericPointer
      globals: |
        %generic_uint = OpTypePointer Generic %uint
        %shared = OpVariable %local_uint Workgroup
      variables: "%own = OpVariable %private_uint Function"
      body: |
        %to_global = OpPtrCastToGeneric %generic_uint %at_a
        %to_local = OpPtrCastToGeneric %generic_uint %shared
        %to_private = OpPtrCastToGeneric %generic_uint %own
        OpStore %to_local %b
        OpStore %to_private %c
        ${casts}
      casts: |
        %global = OpGenericCastToPtr %global_uint %to_global
        %local = OpGenericCastToPtr %local_uint %to_local
        %private = OpGenericCastToPtr %private_uint %to_private
      results: |
        OpLoad %uint %global
        OpLoad %uint %local
        OpLoad %uint %private
    expect: &each_space
      out: "[a[j], b[j], c[j]][i]"

  - name: checked casts of generic pointers
    rule: ${SPIRV}#OpGenericCastToPtrExplicit
    local: 1
    texts:
      <<: *generic
      casts: |
        %global = OpGenericCastToPtrExplicit %global_uint %to_global CrossWorkgroup
        %local = OpGenericCastToPtrExplicit %local_uint %to_local Workgroup
        %private = OpGenericCastToPtrExplicit %private_uint %to_private Function
    expect: *each_space

  - name: the semantics of a generic pointer
    description: It has the bit for its storage class, CrossWorkgroupMemory or WorkgroupMemory.
    rule: ${SPIRV}#OpGenericPtrMemSemantics
    local: 1
    texts:
      <<: *generic
      casts: |
        %of_global = OpGenericPtrMemSemantics %uint %to_global
        %of_local = OpGenericPtrMemSemantics %uint %to_local
      results: |
        %of_global
        %of_local
    check:
      - all((bits & 0x200) != 0 && bits < 0x1000 for bits in result(out)[row("of_global")])
      - all((bits & 0x100) != 0 && bits < 0x1000 for bits in result(out)[row("of_local")])
