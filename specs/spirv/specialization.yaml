description: Specialization constants keep their defaults or take the host's values, and so does what is made from them.
import: lib/kernel.yaml
procedures:
  create():
    - requires: opencl >= 2.2
      call: module = clCreateProgramWithIL(il = program.il)
  launch():
    - call: clBuildProgram(module)
    - run: test(out, a, b, c)
      global: COUNT
      program: module
cases:
  - name: defaults
    rule: ${SPIRV}#OpSpecConstant
    let: &long {OUT: ulong}
    texts: &scalars
      annotations: |
        OpDecorate %yes SpecId 1
        OpDecorate %no SpecId 0
        OpDecorate %byte SpecId 8
        OpDecorate %short SpecId 16
        OpDecorate %word SpecId 32
        OpDecorate %long SpecId 4000000000
        OpDecorate %real SpecId 5
      globals: |
        %yes = OpSpecConstantTrue %bool
        %no = OpSpecConstantFalse %bool
        %byte = OpSpecConstant %uchar 201
        %short = OpSpecConstant %ushort 60002
        %word = OpSpecConstant %uint 4000000003
        %long = OpSpecConstant %ulong 0x8000000100000004
        %real = OpSpecConstant %float 2.5
        %pair = OpSpecConstantComposite %uint2 %word %u7
      results: |
        OpCopyObject %bool %yes
        OpCopyObject %bool %no
        OpUConvert %ulong %byte
        OpUConvert %ulong %short
        OpUConvert %ulong %word
        %long
        OpConvertFToU %ulong %real
        OpBitcast %ulong %pair
    expect: &defaults
      out: "[1, 0, 201, 60002, 4000000003, 0x8000000100000004, 2, (7 << 32) + 4000000003][i]"

  - name: set by the host
    description: The last value counts, any byte but 0 is true, and another program of the module keeps the defaults.
    rule: clSetProgramSpecializationConstant
    let: *long
    texts: *scalars
    steps:
      - do: create()
      - call: clSetProgramSpecializationConstant(module, 32, spec_value = uint(99))
      - call: clSetProgramSpecializationConstant(module, 1, spec_value = uchar(0))
      - call: clSetProgramSpecializationConstant(module, 0, spec_value = uchar(2))
      - call: clSetProgramSpecializationConstant(module, 8, spec_value = uchar(130))
      - call: clSetProgramSpecializationConstant(module, 16, spec_value = ushort(40000))
      - call: clSetProgramSpecializationConstant(module, 32, spec_value = uint(3000000000))
      - call: clSetProgramSpecializationConstant(module, 4000000000, spec_value = ulong(0xFEDCBA9876543210))
      - call: clSetProgramSpecializationConstant(module, 5, spec_value = float(77.5))
      - do: launch()
        expect:
          out[row("yes")]: 0
          out[row("no")]: 1
          out[row("byte")]: 130
          out[row("short")]: 40000
          out[row("word")]: 3000000000
          out[row("long")]: 0xFEDCBA9876543210
          out[row("real")]: 77
          out[row("pair")]: (7 << 32) + 3000000000
      - run: test(out, a, b, c)
        global: COUNT
        expect: *defaults

  - name: a second build takes new values and keeps the others
    rule: clSetProgramSpecializationConstant
    let: *long
    texts: *scalars
    steps:
      - do: create()
      - call: clSetProgramSpecializationConstant(module, 8, spec_value = uchar(11))
      - call: clSetProgramSpecializationConstant(module, 16, spec_value = ushort(12))
      - call: clBuildProgram(module)
      - call: clSetProgramSpecializationConstant(module, 16, spec_value = ushort(13))
      - do: launch()
        expect:
          out[row("byte")]: 11
          out[row("short")]: 13
          out[row("word")]: 4000000003

  - name: refused
    rule: clSetProgramSpecializationConstant
    matrix:
      ID, SIZE, VALUE, ERROR:
        an unknown id: [2, 4, uint(1), CL_INVALID_SPEC_ID]
        too small: [32, 2, ushort(1), CL_INVALID_VALUE]
        a Boolean of four bytes: [1, 4, uint(1), CL_INVALID_VALUE]
        no value: [32, 4, "NULL", CL_INVALID_VALUE]
    let: *long
    texts: *scalars
    steps:
      - do: create()
      - call: clSetProgramSpecializationConstant(module, ID, SIZE, VALUE)
        error: ERROR

  - name: other reals
    rule: clSetProgramSpecializationConstant
    matrix: {T: [double, half]}
    let: {OUT: T}
    texts:
      annotations: OpDecorate %changed SpecId 1 OpDecorate %kept SpecId 2
      globals: |
        %changed = OpSpecConstant %${T} 1.5
        %kept = OpSpecConstant %${T} -2.25
      results: |
        %changed
        %kept
    steps:
      - do: create()
      - call: clSetProgramSpecializationConstant(module, 1, spec_value = T(0.1))
      - do: launch()
        expect:
          out: "[0.1, -2.25][i]"

  - name: the length of an array
    rule: ["${SPIRV}#OpTypeArray", clSetProgramSpecializationConstant]
    texts:
      annotations: OpDecorate %length SpecId 1
      globals: |
        %length = OpSpecConstant %uint 2
        %array = OpTypeArray %uint %length
        %global_array = OpTypePointer CrossWorkgroup %array
      body: |
        %arrays = OpBitcast %global_array %all_a
        %at = OpPtrAccessChain %global_uint %arrays %u2 %u1
      results: OpLoad %uint %at
    steps:
      - do: create()
      - call: clSetProgramSpecializationConstant(module, 1, spec_value = uint(5))
      - do: launch()
        expect:
          out: a[11]

  - name: operations on integers
    rule: ${SPIRV}#OpSpecConstantOp
    let:
      X: -1000
      Y: 7
      BINARY: >-
        ["IAdd", "ISub", "IMul", "UDiv", "SDiv", "UMod", "SRem", "SMod", "ShiftLeftLogical", "ShiftRightLogical",
        "ShiftRightArithmetic", "BitwiseAnd", "BitwiseOr", "BitwiseXor"]
    texts:
      annotations: OpDecorate %x SpecId 1
      globals: |
        %x = OpSpecConstant %uint 5
        %y = OpSpecConstant %uint 7
        ${join(["%${op} = OpSpecConstantOp %uint ${op} %x %y" for op in BINARY], "\n")}
        %SNegate = OpSpecConstantOp %uint SNegate %x
        %Not = OpSpecConstantOp %uint Not %x
        %byte = OpSpecConstantOp %uchar UConvert %Not
        %UConvert = OpSpecConstantOp %uint UConvert %byte
        %SConvert = OpSpecConstantOp %uint SConvert %byte
      results: |
        ${join(["%${op}" for op in concat(BINARY, ["SNegate", "Not", "UConvert", "SConvert"])], "\n")}
    steps:
      - do: create()
      - call: clSetProgramSpecializationConstant(module, 1, spec_value = int(X))
      - do: launch()
        expect:
          out[row("IAdd")]: uint(X + Y)
          out[row("ISub")]: uint(X - Y)
          out[row("IMul")]: uint(X * Y)
          out[row("UDiv")]: uint(X) / Y
          out[row("SDiv")]: uint(X / Y)
          out[row("UMod")]: uint(X) % Y
          out[row("SRem")]: uint(X % Y)
          out[row("SMod")]: X % Y + Y
          out[row("ShiftLeftLogical")]: uint(X << Y)
          out[row("ShiftRightLogical")]: uint(X) >> Y
          out[row("ShiftRightArithmetic")]: uint(X >> Y)
          out[row("BitwiseAnd")]: uint(X) & Y
          out[row("BitwiseOr")]: uint(X) | Y
          out[row("BitwiseXor")]: uint(X) ^ Y
          out[row("SNegate")]: -X
          out[row("Not")]: ~uint(X)
          out[row("UConvert")]: uchar(~uint(X))
          out[row("SConvert")]: uint(char(~uint(X)))

  - name: comparisons and logic
    rule: ${SPIRV}#OpSpecConstantOp
    let:
      COMPARISONS: >-
        ["IEqual", "INotEqual", "ULessThan", "SLessThan", "UGreaterThan", "SGreaterThan", "ULessThanEqual",
        "SLessThanEqual", "UGreaterThanEqual", "SGreaterThanEqual"]
      LOGIC: '["LogicalAnd", "LogicalOr", "LogicalEqual", "LogicalNotEqual"]'
    texts:
      globals: |
        %x = OpSpecConstant %uint 0xFFFFFFF0
        %y = OpSpecConstant %uint 7
        ${join(["%${op} = OpSpecConstantOp %bool ${op} %x %y" for op in COMPARISONS], "\n")}
        ${join(["%${op} = OpSpecConstantOp %bool ${op} %IEqual %INotEqual" for op in LOGIC], "\n")}
        %LogicalNot = OpSpecConstantOp %bool LogicalNot %IEqual
        %Select = OpSpecConstantOp %uint Select %IEqual %x %y
      results: |
        ${join(["OpCopyObject %bool %${op}" for op in concat(COMPARISONS, LOGIC, ["LogicalNot"])], "\n")}
        %Select
    expect:
      out[0..10]: "[0, 1, 0, 1, 1, 0, 0, 1, 1, 0][i]"
      out[10..15]: "[0, 1, 0, 1, 1][i - 10]"
      out[row("Select")]: 7

  - name: operations on reals
    rule: ${SPIRV}#OpSpecConstantOp
    let:
      OUT: float
      BINARY: '["FAdd", "FSub", "FMul", "FDiv", "FRem"]'
    texts:
      globals: |
        %x = OpSpecConstant %float -7.5
        %y = OpSpecConstant %float 2
        ${join(["%${op} = OpSpecConstantOp %float ${op} %x %y" for op in BINARY], "\n")}
        %bits = OpSpecConstant %uint 0x40500000
        %Bitcast = OpSpecConstantOp %float Bitcast %bits
      results: |
        ${join(["%${op}" for op in concat(BINARY, ["Bitcast"])], "\n")}
    expect:
      out: "[-5.5, -9.5, -15, -3.75, -1.5, 3.25][i] within 3 ulp"

  - name: conversions of reals
    rule: ${SPIRV}#OpSpecConstantOp
    let: {OUT: float}
    texts:
      globals: |
        %x = OpSpecConstant %float -7.5
        %y = OpSpecConstant %float 2
        %negative = OpSpecConstant %uint 0xFFFFFF00
        %ConvertSToF = OpSpecConstantOp %float ConvertSToF %negative
        %ConvertUToF = OpSpecConstantOp %float ConvertUToF %negative
        %ConvertFToS = OpSpecConstantOp %uint ConvertFToS %x
        %ConvertFToU = OpSpecConstantOp %uint ConvertFToU %y
      results: |
        %ConvertSToF
        %ConvertUToF
        OpConvertSToF %float %ConvertFToS
        OpConvertUToF %float %ConvertFToU
    expect:
      out: "[-256, 0xFFFFFF00, -7, 2][i]"

  - name: signs of reals
    rule: ${SPIRV}#OpSpecConstantOp
    matrix:
      OPERATION, VALUE: {FNegate: [FNegate %x, 7.5], FMod: [FMod %x %y, 0.5]}
    let: {OUT: float}
    texts:
      globals: |
        %x = OpSpecConstant %float -7.5
        %y = OpSpecConstant %float 2
        %value = OpSpecConstantOp %float ${OPERATION}
      results: "%value"
    expect:
      out: VALUE within 0.01 abs

  - name: operations on composites
    rule: ${SPIRV}#OpSpecConstantOp
    let: {OUT: uint2}
    texts:
      globals: |
        %x = OpSpecConstant %uint 50
        %first = OpSpecConstantComposite %uint2 %x %u1
        %second = OpSpecConstantComposite %uint2 %u2 %u3
        %VectorShuffle = OpSpecConstantOp %uint2 VectorShuffle %first %second 3 0
        %lane = OpSpecConstantOp %uint CompositeExtract %VectorShuffle 1
        %CompositeInsert = OpSpecConstantOp %uint2 CompositeInsert %lane %second 1
        %IAdd = OpSpecConstantOp %uint2 IAdd %first %second
      results: |
        %VectorShuffle
        %CompositeInsert
        %IAdd
    expect:
      out: "[uint2(3, 50), uint2(2, 50), uint2(52, 4)][i]"

  - name: operations on pointers
    rule: ${SPIRV}#OpSpecConstantOp
    texts:
      globals: |
        %array = OpTypeArray %uint %u4
        %constant_array = OpTypePointer UniformConstant %array
        %constant_uint = OpTypePointer UniformConstant %uint
        %values = OpConstantComposite %array %u10 %u11 %u12 %u13
        %table = OpVariable %constant_array UniformConstant %values
        %index = OpSpecConstant %uint 2
        %first = OpSpecConstantOp %constant_uint Bitcast %table
        %third = OpSpecConstantOp %constant_uint InBoundsPtrAccessChain %table %u0 %index
        %fourth = OpSpecConstantOp %constant_uint PtrAccessChain %third %u1
        %second = OpSpecConstantOp %constant_uint AccessChain %table %u1
      results: |
        OpLoad %uint %first
        OpLoad %uint %second
        OpLoad %uint %third
        OpLoad %uint %fourth
    expect:
      out: 10 + i
