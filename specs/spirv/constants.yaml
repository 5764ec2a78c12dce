description: Constants of every kind of type, null constants and undefined values.
import: lib/kernel.yaml
let: {OUT: ulong}
cases:
  - name: scalars and composites
    rule: ["${SPIRV}#OpConstant", "${SPIRV}#OpConstantComposite"]
    texts:
      globals: |
        %true = OpConstantTrue %bool
        %false = OpConstantFalse %bool
        %byte = OpConstant %uchar 0xF1
        %short = OpConstant %ushort 0xF1E2
        %word = OpConstant %uint 0xF1E2D3C4
        %long = OpConstant %ulong 0xF1E2D3C4B5A69788
        %real = OpConstant %float -0x1.abcdeep-100
        %minus_zero = OpConstant %float -0.0
        %reals = OpConstantComposite %float2 %real %minus_zero
        %flags = OpConstantComposite %bool4 %false %true %true %false
        %lanes = OpConstantComposite %uint3 %u3 %word %u9
        %array = OpTypeArray %uint3 %u2
        %record = OpTypeStruct %uchar %array %ulong
        %others = OpConstantComposite %uint3 %u7 %u8 %u16
        %list = OpConstantComposite %array %lanes %others
        %nested = OpConstantComposite %record %byte %list %long
      body: |
        %index = OpUMod %uint %a %u3
        %second = OpCompositeExtract %uint3 %nested 1 1
        %lane = OpVectorExtractDynamic %uint %second %index
      results: |
        OpCopyObject %bool %true
        OpCopyObject %bool %false
        OpSConvert %ulong %byte
        OpUConvert %ulong %short
        OpUConvert %ulong %word
        %long
        OpBitcast %ulong %reals
        OpVectorExtractDynamic %bool %flags %index
        OpUConvert %ulong %lane
        OpCompositeExtract %ulong %nested 2
    expect:
      out[row("true")]: 1
      out[row("false")]: 0
      out[row("byte")]: ulong(-15)
      out[row("short")]: 0xF1E2
      out[row("word")]: 0xF1E2D3C4
      out[row("long")]: 0xF1E2D3C4B5A69788
      out[row("reals")]: as_ulong(float2(-0x1.abcdeep-100, -0.0))
      out[row("flags")]: a[j] % 3 != 0
      out[row("lane")]: "[7, 8, 16][a[j] % 3]"
      out[row("nested")]: 0xF1E2D3C4B5A69788

  - name: other reals
    rule: ${SPIRV}#OpConstant
    matrix:
      T, VALUE: {double: [double, -0x1.23456789abcdep+700], half: [half, -0x1.abcp-9]}
    let: {OUT: T}
    texts:
      globals: |
        %value = OpConstant %${T} ${VALUE}
        %null = OpConstantNull %${T}
      results: |
        %value
        %null
    expect:
      out[row("value")]: VALUE
      out[row("null")]: 0.0

  - name: null and undefined
    rule: ["${SPIRV}#OpConstantNull", "${SPIRV}#OpUndef"]
    texts:
      globals: |
        %array = OpTypeArray %ulong %u5
        %record = OpTypeStruct %uchar %array %global_uint
        %null_bool = OpConstantNull %bool
        %null_long = OpConstantNull %ulong
        %null_reals = OpConstantNull %float2
        %null_record = OpConstantNull %record
        %null_pointer = OpConstantNull %global_uint
        %any_record = OpUndef %record
        %any_word = OpUndef %uint
        %partly = OpConstantComposite %uint2 %any_word %u11
      parameter_types: "%global_uint"
      parameters: "%given_null = OpFunctionParameter %global_uint"
      body: |
        %null_address = OpConvertPtrToU %ulong %null_pointer
        %given_address = OpConvertPtrToU %ulong %given_null
        %real_address = OpConvertPtrToU %ulong %at_a
        %any_vector = OpUndef %uint2
        %half_set = OpCompositeInsert %uint2 %a %any_vector 0
        %all_set = OpCompositeInsert %uint2 %b %half_set 1
        %record_set = OpCompositeInsert %record %id %any_record 1 4
        %defined_lane = OpCompositeExtract %uint %partly 1
      results: |
        OpCopyObject %bool %null_bool
        %null_long
        OpBitcast %ulong %null_reals
        OpCompositeExtract %ulong %null_record 1 4
        OpIEqual %bool %null_address %given_address
        OpIEqual %bool %null_address %real_address
        OpBitcast %ulong %all_set
        OpCompositeExtract %ulong %record_set 1 4
        OpUConvert %ulong %defined_lane
    run: test(out, a, b, c, NULL)
    expect:
      out[row("null_bool")]: 0
      out[row("null_long")]: 0
      out[row("null_reals")]: 0
      out[row("null_record")]: 0
      out[row("given_address")]: 1
      out[row("real_address")]: 0
      out[row("all_set")]: upsample(b[j], a[j])
      out[row("record_set")]: j
      out[row("defined_lane")]: 11
