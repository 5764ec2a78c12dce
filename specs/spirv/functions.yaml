description: Calls with each function control and attribute of a parameter, and the arguments that a kernel may take.
import: lib/kernel.yaml
functions:
  subtracts(name, control): >-
    join(["%${name} = OpFunction %uint ${control} %binary", "%${name}_x = OpFunctionParameter %uint",
    "%${name}_y = OpFunctionParameter %uint", "%${name}_entry = OpLabel",
    "%${name}_result = OpISub %uint %${name}_x %${name}_y", "OpReturnValue %${name}_result", "OpFunctionEnd"], "\n")
types:
  Record: struct { uchar tag; uint2 pair; ulong wide; }
cases:
  - name: function controls
    description: A pure function may read memory, so two calls around a store differ.
    rule: ${SPIRV}#OpFunctionCall
    texts:
      globals: |
        %binary = OpTypeFunction %uint %uint %uint
        %reader = OpTypeFunction %uint %global_uint
      helpers: |
        ${subtracts("plain", "None")}
        ${subtracts("inlined", "Inline")}
        ${subtracts("called", "DontInline")}
        ${subtracts("constant", "Const")}
        %pure = OpFunction %uint Pure|DontInline %reader
        %place = OpFunctionParameter %global_uint
        %pure_entry = OpLabel
        %loaded = OpLoad %uint %place
        %forward = OpFunctionCall %uint %later %loaded %u1
        OpReturnValue %forward
        OpFunctionEnd
        ${subtracts("later", "None")}
      body: |
        %before = OpFunctionCall %uint %pure %at_c
        OpStore %at_c %a
        %after = OpFunctionCall %uint %pure %at_c
      results: |
        OpFunctionCall %uint %plain %a %b
        OpFunctionCall %uint %inlined %b %c
        OpFunctionCall %uint %called %c %a
        OpFunctionCall %uint %constant %b %a
        %before
        %after
    expect:
      out: uint([a[j] - b[j], b[j] - c[j], c[j] - a[j], b[j] - a[j], c[j] - 1, a[j] - 1][i])

  - name: attributes of parameters
    description: The function changes its own copy of a struct, and returns another through a pointer.
    rule: ${SPIRV}#OpFunctionParameter
    texts:
      annotations: |
        OpDecorate %returned FuncParamAttr Sret
        OpDecorate %returned FuncParamAttr NoAlias
        OpDecorate %copied FuncParamAttr ByVal
        OpDecorate %signed FuncParamAttr Sext
        OpDecorate %unsigned FuncParamAttr Zext
        OpDecorate %read FuncParamAttr NoWrite
        OpDecorate %read FuncParamAttr NoCapture
      globals: |
        %Pair = OpTypeStruct %uint %uint
        %private_Pair = OpTypePointer Function %Pair
        %mixer = OpTypeFunction %void %private_Pair %private_Pair %uchar %ushort %global_uint
      helpers: |
        %mix = OpFunction %void DontInline %mixer
        %returned = OpFunctionParameter %private_Pair
        %copied = OpFunctionParameter %private_Pair
        %signed = OpFunctionParameter %uchar
        %unsigned = OpFunctionParameter %ushort
        %read = OpFunctionParameter %global_uint
        %mix_entry = OpLabel
        %wide_signed = OpSConvert %uint %signed
        %wide_unsigned = OpUConvert %uint %unsigned
        %sum = OpIAdd %uint %wide_signed %wide_unsigned
        %member = OpInBoundsAccessChain %private_uint %copied %u1
        %old = OpLoad %uint %member
        %term = OpLoad %uint %read
        %new = OpISub %uint %old %term
        OpStore %member %new Volatile
        %answer = OpCompositeConstruct %Pair %sum %new
        OpStore %returned %answer
        OpReturn
        OpFunctionEnd
      variables: |
        %given = OpVariable %private_Pair Function
        %got = OpVariable %private_Pair Function
      body: |
        %pair = OpCompositeConstruct %Pair %a %b
        OpStore %given %pair
        %byte = OpUConvert %uchar %a
        %short = OpUConvert %ushort %b
        %nothing = OpFunctionCall %void %mix %got %given %byte %short %at_c
        %mixed = OpLoad %Pair %got
        %kept = OpLoad %Pair %given
      results: |
        OpCompositeExtract %uint %mixed 0
        OpCompositeExtract %uint %mixed 1
        OpCompositeExtract %uint %kept 1
    expect:
      out: uint([char(a[j]) + ushort(b[j]), b[j] - c[j], b[j]][i])

  - name: a pointer that is neither read nor written
    rule: ${SPIRV}#OpFunctionParameter
    texts:
      annotations: OpDecorate %all_unused FuncParamAttr NoReadWrite
      parameter_types: "%global_uint"
      parameters: "%all_unused = OpFunctionParameter %global_uint"
    run: test(out, a, b, c, b)
    expect:
      out: a[j]

  - name: composites and Booleans as arguments and results
    rule: ["${SPIRV}#OpFunctionCall", "${SPIRV}#OpReturnValue"]
    texts:
      globals: |
        %array = OpTypeArray %uint %u3
        %Answer = OpTypeStruct %bool %uint3
        %turner = OpTypeFunction %Answer %array %bool
      helpers: |
        %turn = OpFunction %Answer DontInline %turner
        %list = OpFunctionParameter %array
        %flag = OpFunctionParameter %bool
        %turn_entry = OpLabel
        %first = OpCompositeExtract %uint %list 0
        %last = OpCompositeExtract %uint %list 2
        %lanes = OpCompositeConstruct %uint3 %last %u0 %first
        %opposite = OpLogicalNot %bool %flag
        %answer = OpCompositeConstruct %Answer %opposite %lanes
        OpReturnValue %answer
        OpFunctionEnd
      body: |
        %all = OpCompositeConstruct %array %a %b %c
        %less = OpULessThan %bool %a %b
        %turned = OpFunctionCall %Answer %turn %all %less
        %vector = OpCompositeExtract %uint3 %turned 1
      results: |
        OpCompositeExtract %bool %turned 0
        OpCompositeExtract %uint %vector 0
        OpCompositeExtract %uint %vector 2
    expect:
      out: "[if(a[j] < b[j], 0, 1), c[j], a[j]][i]"

  - name: the arguments of a kernel
    rule: env:_kernel_arguments
    let: {OUT: ulong}
    local: 1
    texts:
      globals: "%constant_uint = OpTypePointer UniformConstant %uint"
      parameter_types: "%uchar %ushort %ulong %float %ushort3 %constant_uint %local_uint"
      parameters: |
        %byte = OpFunctionParameter %uchar
        %short = OpFunctionParameter %ushort
        %long = OpFunctionParameter %ulong
        %real = OpFunctionParameter %float
        %vector = OpFunctionParameter %ushort3
        %table = OpFunctionParameter %constant_uint
        %shared = OpFunctionParameter %local_uint
      body: |
        %lane = OpCompositeExtract %ushort %vector 2
        %fixed = OpLoad %uint %table
        OpStore %shared %a Volatile
        %kept = OpLoad %uint %shared Volatile
      results: |
        OpUConvert %ulong %byte
        OpUConvert %ulong %short
        %long
        OpConvertFToU %ulong %real
        OpUConvert %ulong %lane
        OpUConvert %ulong %fixed
        OpUConvert %ulong %kept
    run: test(out, a, b, c, uchar(201), ushort(60002), ulong(1 << 63), float(4.5), ushort3(7, 6, 5), c, local(uint[1]))
    expect:
      out: "[201, 60002, 1 << 63, 4, 5, c[0], a[j]][i]"

  - &struct
    name: a struct as a kernel's argument
    rule: env:_kernel_arguments
    matrix:
      TYPE, DECORATION, VALUE:
        as a value: ["%Record", ;, "OpCopyObject %Record"]
    let: {OUT: ulong}
    texts:
      annotations: ${DECORATION}
      globals: |
        %Record = OpTypeStruct %uchar %uint2 %ulong
        %private_Record = OpTypePointer Function %Record
      parameter_types: ${TYPE}
      parameters: "%given = OpFunctionParameter ${TYPE}"
      body: |
        %record = ${VALUE} %given
        %tag = OpCompositeExtract %uchar %record 0
        %pair = OpCompositeExtract %uint2 %record 1
      results: |
        OpUConvert %ulong %tag
        OpBitcast %ulong %pair
        OpCompositeExtract %ulong %record 2
    run: test(out, a, b, c, Record(200, uint2(3, 4), 5 << 40))
    expect:
      out: "[200, (4 << 32) + 3, 5 << 40][i]"
  - <<: *struct
    name: a struct as producers pass it
    description: The environment does not list this pointer among a kernel's arguments.
    tags: [advisory]
    matrix:
      TYPE, DECORATION, VALUE:
        through a pointer: ["%private_Record", "OpDecorate %given FuncParamAttr ByVal", "OpLoad %Record"]
