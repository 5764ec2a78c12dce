description: Integer arithmetic, bit instructions and comparisons. The opcode alone says whether a value has a sign.
import: lib/operands.yaml
cases:
  - &arithmetic
    name: arithmetic and bits
    rule: ["${SPIRV}#OpIAdd", "${SPIRV}#OpBitwiseOr", "${SPIRV}#OpIEqual"]
    matrix: {V: [uint, uchar16]}
    texts:
      results: |
        OpSNegate %${V} %a
        OpIAdd %${V} %a %b
        OpISub %${V} %a %b
        OpIMul %${V} %a %b
        OpNot %${V} %a
        OpBitwiseAnd %${V} %a %b
        OpBitwiseOr %${V} %a %b
        OpBitwiseXor %${V} %a %b
        OpBitCount %${V} %a
        OpShiftLeftLogical %${V} %a %c
        OpShiftRightLogical %${V} %a %c
        OpShiftRightArithmetic %${V} %a %c
        OpIEqual %${B} %a %b
        OpINotEqual %${B} %a %b
        OpULessThan %${B} %a %b
        OpULessThanEqual %${B} %a %b
        OpUGreaterThan %${B} %a %b
        OpUGreaterThanEqual %${B} %a %b
        OpSLessThan %${B} %a %b
        OpSLessThanEqual %${B} %a %b
        OpSGreaterThan %${B} %a %b
        OpSGreaterThanEqual %${B} %a %b
    buffers:
      c: V[COUNT] = random(0, T.bits - 1)
    expect:
      out[row("OpSNegate")]: T(-a[j])
      out[row("OpIAdd")]: T(a[j] + b[j])
      out[row("OpISub")]: T(a[j] - b[j])
      out[row("OpIMul")]: T(a[j] * b[j])
      out[row("OpNot")]: ~a[j]
      out[row("OpBitwiseAnd")]: a[j] & b[j]
      out[row("OpBitwiseOr")]: a[j] | b[j]
      out[row("OpBitwiseXor")]: a[j] ^ b[j]
      out[row("OpBitCount")]: popcount(a[j])
      out[row("OpShiftLeftLogical")]: T(a[j] << c[j])
      out[row("OpShiftRightLogical")]: a[j] >> c[j]
      out[row("OpShiftRightArithmetic")]: T(S(a[j]) >> c[j])
      out[row("OpIEqual")]: a[j] == b[j]
      out[row("OpINotEqual")]: a[j] != b[j]
      out[row("OpULessThan")]: a[j] < b[j]
      out[row("OpULessThanEqual")]: a[j] <= b[j]
      out[row("OpUGreaterThan")]: a[j] > b[j]
      out[row("OpUGreaterThanEqual")]: a[j] >= b[j]
      out[row("OpSLessThan")]: S(a[j]) < S(b[j])
      out[row("OpSLessThanEqual")]: S(a[j]) <= S(b[j])
      out[row("OpSGreaterThan")]: S(a[j]) > S(b[j])
      out[row("OpSGreaterThanEqual")]: S(a[j]) >= S(b[j])
  - {<<: *arithmetic, name: more arithmetic and bits, tags: [slow], matrix: {V: [uchar, ushort, uint3, ulong2]}}

  - &division
    name: division
    description: A remainder has the sign of the dividend, and a modulus that of the divisor.
    rule: ["${SPIRV}#OpSDiv", "${SPIRV}#OpSMod"]
    matrix: {V: [uint]}
    let:
      divisor: V[COUNT] = edges(1)
    texts:
      results: |
        OpUDiv %${V} %a %b
        OpUMod %${V} %a %b
        OpSDiv %${V} %a %b
        OpSRem %${V} %a %b
        OpSMod %${V} %a %b
    buffers:
      # Division by zero and overflow are undefined.
      b: V[COUNT] = if(divisor[i] == 0 || (S(a[i]) == S.min && S(divisor[i]) == -1), 7, divisor[i])
    expect:
      out[row("OpUDiv")]: a[j] / b[j]
      out[row("OpUMod")]: a[j] % b[j]
      out[row("OpSDiv")]: T(S(a[j]) / S(b[j]))
      out[row("OpSRem")]: T(S(a[j]) % S(b[j]))
      out[row("OpSMod")]: T((S(a[j]) % S(b[j]) + S(b[j])) % S(b[j]))
  - {<<: *division, name: more division, tags: [slow], matrix: {V: [uchar4, ushort, ulong]}}

  - name: a shift or count of another width
    rule: ["${SPIRV}#OpShiftLeftLogical", "${SPIRV}#OpBitCount"]
    matrix: {V: [uint]}
    texts:
      body: |
        %narrow = OpUConvert %uchar %c
        %wide = OpUConvert %ulong %c
        %few = OpBitCount %uchar %a
      results: |
        OpShiftLeftLogical %uint %a %narrow
        OpShiftRightLogical %uint %a %wide
        OpShiftRightArithmetic %uint %a %narrow
        OpUConvert %uint %few
    buffers:
      c: uint[COUNT] = random(0, 31)
    expect:
      out[row("OpShiftLeftLogical")]: T(a[j] << c[j])
      out[row("OpShiftRightLogical")]: a[j] >> c[j]
      out[row("OpShiftRightArithmetic")]: T(S(a[j]) >> c[j])
      out[row("few")]: popcount(a[j])

  - &wide
    name: two results
    rule: ${SPIRV}#${OP}
    matrix:
      V: [uint]
      OP, EXACT, HIGH: &wide_rows
        OpIAddCarry: [OpIAddCarry, "a[j] + b[j]", "a[j] + b[j] > T.max"]
        OpISubBorrow: [OpISubBorrow, "a[j] - b[j]", "a[j] < b[j]"]
        OpUMulExtended: [OpUMulExtended, "a[j] * b[j]", "mul_hi(a[j], b[j])"]
        OpSMulExtended: [OpSMulExtended, "a[j] * b[j]", "T(mul_hi(S(a[j]), S(b[j])))"]
    texts:
      globals: "%pair = OpTypeStruct %${V} %${V}"
      body: "%both = ${OP} %pair %a %b"
      results: |
        OpCompositeExtract %${V} %both 0 ; low
        OpCompositeExtract %${V} %both 1 ; high
    expect:
      out[row("low")]: T(EXACT)
      out[row("high")]: HIGH
  - <<: *wide
    name: two results of other types
    tags: [slow]
    matrix:
      V: [ulong2]
      OP, EXACT, HIGH: *wide_rows

  - &fields
    name: bit fields
    rule: [env:required-capabilities-extensions, cl_khr_extended_bit_ops, "${SPIRV}#OpBitFieldInsert"]
    matrix: {V: [uint, ushort4]}
    let:
      # From none to all of the bits.
      first: uint[COUNT] = i % (T.bits + 1)
      width: uint[COUNT] = i / (T.bits + 1) % (T.bits + 1 - first[i])
    functions:
      mask(n): (1 << width[n]) - 1
      field(n): (a[n] >> first[n]) & mask(n)
    texts:
      capabilities: OpCapability BitInstructions OpExtension "SPV_KHR_bit_instructions"
      parameter_types: "%global_uint %global_uint"
      parameters: |
        %firsts = OpFunctionParameter %global_uint
        %widths = OpFunctionParameter %global_uint
      body: |
        %at_first = OpInBoundsPtrAccessChain %global_uint %firsts %id
        %at_width = OpInBoundsPtrAccessChain %global_uint %widths %id
        %first = OpLoad %uint %at_first
        %width = OpLoad %uint %at_width
      results: |
        OpBitFieldInsert %${V} %a %b %first %width
        OpBitFieldUExtract %${V} %a %first %width
        OpBitFieldSExtract %${V} %a %first %width
        OpBitReverse %${V} %a
    buffers:
      a: V[COUNT] = random()
      b: V[COUNT] = random()
      firsts: uint[COUNT] = first
      widths: uint[COUNT] = width
    run: test(out, a, b, c, firsts, widths)
    expect:
      out[row("OpBitFieldInsert")]: a[j] - (field(j) << first[j]) + ((b[j] & mask(j)) << first[j])
      out[row("OpBitFieldUExtract")]: field(j)
      out[row("OpBitFieldSExtract")]: T(field(j) - if(2 * field(j) > mask(j), mask(j) + 1, 0))
      out[row("OpBitReverse")]: sum(((a[j] >> n) & 1) << (T.bits - 1 - n) for n in 0..T.bits)
  - {<<: *fields, name: more bit fields, tags: [slow], matrix: {V: [uchar, ulong]}}

  - name: dot products
    rule: [env:required-capabilities-extensions, cl_khr_integer_dot_product, "${SPIRV}#OpSDot"]
    matrix:
      V: [uint]
      INPUT, OPERANDS, FORMAT:
        packed: [4x8BitPacked, "%a %b", PackedVectorFormat4x8Bit]
        vectors: [4x8Bit, "%bytes_a %bytes_b", ;]
    functions:
      dot_of(A, B, n): sum(A(a[n] >> 8 * byte) * B(b[n] >> 8 * byte) for byte in 0..4)
    texts:
      capabilities: |
        OpCapability DotProduct
        OpCapability DotProductInput${INPUT}
        OpExtension "SPV_KHR_integer_dot_product"
      body: |
        %bytes_a = OpBitcast %uchar4 %a
        %bytes_b = OpBitcast %uchar4 %b
      results: |
        OpSDot %uint ${OPERANDS} ${FORMAT}
        OpUDot %uint ${OPERANDS} ${FORMAT}
        OpSUDot %uint ${OPERANDS} ${FORMAT}
        OpSDotAccSat %uint ${OPERANDS} %c ${FORMAT}
        OpUDotAccSat %uint ${OPERANDS} %c ${FORMAT}
        OpSUDotAccSat %uint ${OPERANDS} %c ${FORMAT}
    buffers:
      c: uint[COUNT] = uint(cycle(0, INT_MAX, 0) + int(random(-20000, 20000)))
    expect:
      out[row("OpSDot")]: uint(dot_of(char, char, j))
      out[row("OpUDot")]: dot_of(uchar, uchar, j)
      out[row("OpSUDot")]: uint(dot_of(char, uchar, j))
      out[row("OpSDotAccSat")]: uint(clamp(dot_of(char, char, j) + int(c[j]), INT_MIN, INT_MAX))
      out[row("OpUDotAccSat")]: min(dot_of(uchar, uchar, j) + c[j], UINT_MAX)
      out[row("OpSUDotAccSat")]: uint(clamp(dot_of(char, uchar, j) + int(c[j]), INT_MIN, INT_MAX))
