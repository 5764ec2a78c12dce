description: Decorations change what they should, alone or in groups, and those that only promise change nothing.
import: lib/kernel.yaml
cases:
  - name: promises about memory
    rule: ${SPIRV}#OpDecorate
    texts:
      annotations: |
        OpDecorate %all_a Restrict
        OpDecorate %all_a Alignment 64
        OpDecorate %all_b Aliased
        OpDecorate %all_c Aliased
        OpDecorate %table Constant
        OpDecorate %cell Volatile
      globals: |
        %constant_uint = OpTypePointer UniformConstant %uint
        %table = OpVariable %constant_uint UniformConstant %u13
      variables: "%cell = OpVariable %private_uint Function"
      body: |
        OpStore %cell %a
        OpStore %at_c %a
      results: |
        OpLoad %uint %table
        OpLoad %uint %cell
        OpLoad %uint %at_b
    run: test(out, a, b, b)
    expect:
      out: "[13, a[j], a[j]][i]"

  - name: the alignment of variables
    description: Producers ask for an alignment in this way, though the decoration only says that one is known.
    tags: [advisory]
    rule: [env:_alignment_of_types, "${SPIRV}#OpDecorate"]
    matrix:
      VERSION, DECORATE, ALIGNMENT:
        by a literal: ["1.0", OpDecorate, Alignment 64]
        by an id: ["1.2", OpDecorateId, AlignmentId %boundary]
    let:
      NAMES: '["first", "second", "shared", "fixed"]'
    local: 1
    texts:
      version: ${VERSION}
      annotations: |
        ${join(["${DECORATE} %${name} ${ALIGNMENT}" for name in NAMES], "\n")}
      globals: |
        %boundary = OpConstant %uint 64
        %constant_uint = OpTypePointer UniformConstant %uint
        %shared = OpVariable %local_uint Workgroup
        %fixed = OpVariable %constant_uint UniformConstant %u1
      variables: |
        %first = OpVariable %private_uint Function
        %second = OpVariable %private_uint Function
      body: |
        ${join(["%${name}_at = OpConvertPtrToU %uint %${name}" for name in NAMES], " ")}
      results: |
        %first_at
        %second_at
        %shared_at
        %fixed_at
    check: all(result(out)[n / COUNT][n % COUNT] % 64 == 0 for n in 0..4 * COUNT)

  - name: a packed struct
    rule: ${SPIRV}#OpDecorate
    types:
      Tight: packed struct { uchar tag; uint count; ushort rest; }
    texts:
      annotations: OpDecorate %Tight CPacked
      globals: |
        %Tight = OpTypeStruct %uchar %uint %ushort
        %global_Tight = OpTypePointer CrossWorkgroup %Tight
      parameter_types: "%global_Tight"
      parameters: "%records = OpFunctionParameter %global_Tight"
      body: |
        %member = OpInBoundsPtrAccessChain %global_uint %records %id %u1
        %old = OpLoad %uint %member Aligned 1
        OpStore %member %a Aligned 1
      results: "%old"
    buffers:
      records: Tight[COUNT] = random()
    run: test(out, a, b, c, records)
    expect:
      out: records[j].count
      records: Tight(records[i].tag, a[i], records[i].rest)

  - name: groups
    description: One group gives two conversions two decorations, and a third conversion has none.
    rule: ["${SPIRV}#OpDecorationGroup", "${SPIRV}#OpGroupDecorate"]
    let: {IN: float, OUT: uchar}
    texts:
      annotations: |
        OpDecorate %group SaturatedConversion
        OpDecorate %group FPRoundingMode RTP
        %group = OpDecorationGroup
        OpGroupDecorate %group %unsigned %signed
      body: |
        %unsigned = OpConvertFToU %uchar %a
        %signed = OpConvertFToS %uchar %a
      results: |
        %unsigned
        %signed
        OpConvertFToU %uchar %b
    buffers:
      a: float[COUNT] = 40 * i - 200.75
      b: float[COUNT] = i + 0.75
    expect:
      out[row("unsigned")]: convert_uchar_sat_rtp(a[j])
      out[row("signed")]: uchar(convert_char_sat_rtp(a[j]))
      out[row("OpConvertFToU")]: j

  - name: of members
    rule: ${SPIRV}#${OP}
    matrix:
      OP, VERSION, DECORATION:
        OpMemberDecorate: [OpMemberDecorate, "1.0", OpMemberDecorate %Pair 1 Volatile]
        OpGroupMemberDecorate:
          - OpGroupMemberDecorate
          - "1.0"
          - OpDecorate %group Volatile %group = OpDecorationGroup OpGroupMemberDecorate %group %Pair 0 %Pair 1
        OpMemberDecorateString:
          - OpMemberDecorateString
          - "1.4"
          - OpMemberDecorateString %Pair 1 UserSemantic "second" OpDecorateString %cell UserSemantic "a pair"
    texts:
      version: ${VERSION}
      annotations: ${DECORATION}
      globals: |
        %Pair = OpTypeStruct %uint %uint
        %private_Pair = OpTypePointer Function %Pair
      variables: "%cell = OpVariable %private_Pair Function"
      body: |
        %pair = OpCompositeConstruct %Pair %a %b
        OpStore %cell %pair
        %member = OpInBoundsAccessChain %private_uint %cell %u1
      results: OpLoad %uint %member
    expect:
      out: b[j]

  - name: fast math
    description: The modes of one instruction say nothing of the others, which here meet infinities and NaN.
    rule: ${SPIRV}#OpDecorate
    requires: (device.single_fp_config & CL_FP_INF_NAN) != 0
    let: {IN: float}
    texts:
      annotations: |
        OpDecorate %sum FPFastMathMode NotNaN|NotInf
        OpDecorate %difference FPFastMathMode NSZ
        OpDecorate %quotient FPFastMathMode AllowRecip
        OpDecorate %product FPFastMathMode Fast
        OpDecorate %strict FPFastMathMode None
      body: |
        %sum = OpFAdd %float %a %b
        %difference = OpFSub %float %a %b
        %quotient = OpFDiv %float %a %b
        %product = OpFMul %float %a %b
        %strict = OpFSub %float %c %c
      results: |
        %sum
        %difference
        %quotient
        %product
        %strict
        OpFMul %float %c %zero
    buffers:
      a: float[COUNT] = 3 * i + 100
      b: float[COUNT] = i + 2
      c: float[COUNT] = cycle(inf, nan, -2)
    expect:
      out[0..4]: "[a[j] + b[j], a[j] - b[j], a[j] / b[j], a[j] * b[j]][i] within 1e-5 rel"
      out[row("strict")]: c[j] - c[j] within 0 ulp
      out[row("OpFMul")]: c[j] * 0.0

  - name: no wrapping
    description: Each result crosses the limit of the other signedness, of which nothing is promised.
    rule: [cl_khr_spirv_no_integer_wrap_decoration, env:required-capabilities-1.4]
    matrix:
      VERSION, EXTENSION:
        by the extension: ["1.0", OpExtension "SPV_KHR_no_integer_wrap_decoration"]
        in 1.4: ["1.4", ;]
    texts:
      version: ${VERSION}
      capabilities: ${EXTENSION}
      annotations: |
        ${join(["OpDecorate %${name} NoSignedWrap" for name in ["difference", "product", "negated"]], "\n")}
        ${join(["OpDecorate %${name} NoUnsignedWrap" for name in ["sum", "shifted"]], "\n")}
      body: |
        %difference = OpISub %uint %a %b
        %product = OpIMul %uint %difference %a
        %negated = OpSNegate %uint %a
        %sum = OpIAdd %uint %c %a
        %shifted = OpShiftLeftLogical %uint %c %u1
      results: |
        %difference
        %product
        %negated
        %shifted
        OpSLessThan %bool %sum %c
        OpULessThan %bool %a %difference
    buffers:
      a: uint[COUNT] = random(20, 99)
      b: uint[COUNT] = random(100, 999)
      c: uint[COUNT] = INT_MAX - i
    expect:
      out: uint([a[j] - b[j], (a[j] - b[j]) * a[j], -a[j], 2 * c[j], 1, 1][i])

  - name: the furthest offset
    rule: [env:required-capabilities-1.1, env:required-capabilities-1.2, "${SPIRV}#OpDecorateId"]
    matrix:
      VERSION, DECORATION:
        by a literal: ["1.1", OpDecorate %all_a MaxByteOffset 64]
        by an id: ["1.2", OpDecorateId %all_a MaxByteOffsetId %limit]
    texts:
      version: ${VERSION}
      annotations: ${DECORATION}
      globals: "%limit = OpConstant %uint 64"
    expect:
      out: a[j]
