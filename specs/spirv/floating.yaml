description: Floating arithmetic, classification, and ordered and unordered comparisons.
import: lib/reals.yaml
functions:
  unordered_at(n): isnan(a[n]) || isnan(b[n])
cases:
  - &arithmetic
    name: arithmetic
    rule: [env:ulp_values_for_math_instructions, "${SPIRV}#OpFAdd"]
    matrix: {V: [float, double2, half4]}
    texts:
      results: |
        OpFNegate %${V} %a
        OpFAdd %${V} %a %b
        OpFSub %${V} %a %b
        OpFMul %${V} %a %b
        OpFDiv %${V} %a %b
    expect:
      out[row("OpFNegate")]: -a[j]
      out[row("OpFAdd")]: a[j] + b[j]
      out[row("OpFSub")]: a[j] - b[j]
      out[row("OpFMul")]: a[j] * b[j]
      out[row("OpFDiv")]: a[j] / b[j] within if(T == half, 1, if(embedded, 3, if(T == float, 2.5, 0))) ulp
  - {<<: *arithmetic, name: more arithmetic, tags: [slow], matrix: {V: [float3, float16, half]}}

  - &remainders
    name: remainders
    description: >-
      OpFRem has the sign of the dividend, and OpFMod that of the divisor. No accuracy is set for them, so every step
      is exact here, and no quotient is near a whole number.
    rule: ["${SPIRV}#OpFRem", "${SPIRV}#OpFMod"]
    matrix: {V: [float]}
    let: {COUNT: 256}
    texts:
      results: |
        OpFRem %${V} %a %b
        OpFMod %${V} %a %b
    buffers:
      a: V[COUNT] = int(random(-20, 20)) + 0.25
      b: V[COUNT] = int(random(1, 12)) * cycle(0.5, -0.5, 0.5)
    expect:
      out[row("OpFRem")]: fmod(a[j], b[j]) within 0.01 abs
      out[row("OpFMod")]: a[j] - b[j] * floor(a[j] / b[j]) within 0.01 abs
  - {<<: *remainders, name: more remainders, tags: [slow], matrix: {V: [double4, half]}}

  - &products
    name: products of vectors
    rule: ["${SPIRV}#OpVectorTimesScalar", "${SPIRV}#OpDot"]
    matrix: {V: [float4]}
    let: {COUNT: 64}
    texts:
      body: |
        %factor = OpCompositeExtract %${T} %b 1
        %dot = OpDot %${T} %a %b
      results: |
        OpVectorTimesScalar %${V} %a %factor
        OpCompositeConstruct %${V} ${repeated("%dot", V.lanes)}
    buffers:
      a: V[COUNT] = int(random(-9, 9))
      b: V[COUNT] = int(random(-9, 9))
    expect:
      out[row("OpVectorTimesScalar")]: a[j] * b[j].y within 0 ulp
      out[row("dot")]: dot(a[j], b[j]) within 81 * (2 * V.lanes - 1) * max(T.epsilon, FLT_EPSILON) abs
  - {<<: *products, name: more products of vectors, tags: [slow], matrix: {V: [float3, double2, half4]}}

  - &comparisons
    name: comparisons
    rule: ["${SPIRV}#OpFOrdEqual", "${SPIRV}#OpFUnordEqual", "${SPIRV}#OpIsNan"]
    matrix: {V: [float]}
    texts:
      results: |
        OpFOrdEqual %${B} %a %b
        OpFOrdNotEqual %${B} %a %b
        OpFOrdLessThan %${B} %a %b
        OpFOrdLessThanEqual %${B} %a %b
        OpFOrdGreaterThan %${B} %a %b
        OpFOrdGreaterThanEqual %${B} %a %b
        OpFUnordEqual %${B} %a %b
        OpFUnordNotEqual %${B} %a %b
        OpFUnordLessThan %${B} %a %b
        OpFUnordLessThanEqual %${B} %a %b
        OpFUnordGreaterThan %${B} %a %b
        OpFUnordGreaterThanEqual %${B} %a %b
        OpLessOrGreater %${B} %a %b
        OpOrdered %${B} %a %b
        OpUnordered %${B} %a %b
        OpIsNan %${B} %a
        OpIsInf %${B} %a
        OpIsFinite %${B} %a
        OpIsNormal %${B} %a
        OpSignBitSet %${B} %a
    expect:
      out[row("OpFOrdEqual")]: a[j] == b[j]
      out[row("OpFOrdNotEqual")]: a[j] < b[j] || a[j] > b[j]
      out[row("OpFOrdLessThan")]: a[j] < b[j]
      out[row("OpFOrdLessThanEqual")]: a[j] <= b[j]
      out[row("OpFOrdGreaterThan")]: a[j] > b[j]
      out[row("OpFOrdGreaterThanEqual")]: a[j] >= b[j]
      out[row("OpFUnordEqual")]: unordered_at(j) || a[j] == b[j]
      out[row("OpFUnordNotEqual")]: a[j] != b[j]
      out[row("OpFUnordLessThan")]: unordered_at(j) || a[j] < b[j]
      out[row("OpFUnordLessThanEqual")]: unordered_at(j) || a[j] <= b[j]
      out[row("OpFUnordGreaterThan")]: unordered_at(j) || a[j] > b[j]
      out[row("OpFUnordGreaterThanEqual")]: unordered_at(j) || a[j] >= b[j]
      out[row("OpLessOrGreater")]: a[j] < b[j] || a[j] > b[j]
      out[row("OpOrdered")]: not unordered_at(j)
      out[row("OpUnordered")]: unordered_at(j)
      out[row("OpIsNan")]: isnan(a[j])
      out[row("OpIsInf")]: isinf(a[j])
      out[row("OpIsFinite")]: isfinite(a[j])
      out[row("OpIsNormal")]: isnormal(a[j])
      out[row("OpSignBitSet")]: signbit(a[j])
  - {<<: *comparisons, name: more comparisons, tags: [slow], matrix: {V: [float8, double4, half, half3]}}
