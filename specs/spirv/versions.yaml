description: >-
  A module of each version that the device lists runs, and so does what later versions add. The files on loops,
  decorations, execution modes, images and sub-groups have more of that.
import: lib/kernel.yaml
cases:
  - name: the header
    rule: env:_supported_spir_v_versions
    matrix:
      VERSION: ["1.1", "1.2", "1.3", "1.4", "1.5", "1.6"]
    requires: has("SPIR-V_${VERSION}")
    texts: {version: "${VERSION}"}
    expect:
      out: a[j]

  - name: the size of a type, in 1.1
    rule: [env:required-capabilities-1.1, "${SPIRV}#OpSizeOf"]
    let: {IN: uint3, OUT: uint}
    texts:
      version: "1.1"
      results: |
        OpSizeOf %uint %all_a
        OpSizeOf %uint %out
    expect:
      out: "[16, 4][i]"

  - name: comparing pointers, in 1.4
    rule: [env:required-capabilities-1.4, "${SPIRV}#OpPtrEqual", "${SPIRV}#OpPtrDiff"]
    let: {OUT: ulong}
    texts:
      version: "1.4"
      body: "%sixth = OpInBoundsPtrAccessChain %global_uint %all_a %u5"
      results: |
        OpPtrEqual %bool %at_a %sixth
        OpPtrNotEqual %bool %at_a %sixth
        OpPtrDiff %ulong %at_a %sixth
    expect:
      out[row("OpPtrEqual")]: j == 5
      out[row("OpPtrNotEqual")]: j != 5
      out[row("OpPtrDiff")]: ulong(j - 5)

  - name: a narrow difference of pointers, in 1.4
    rule: [env:required-capabilities-1.4, "${SPIRV}#OpPtrDiff"]
    description: >-
      The result has the width of its type, not that of a pointer. It is widened here, because a store that is too wide
      is mostly hidden by the next work-item's.
    let: {OUT: ulong}
    texts:
      version: "1.4"
      body: |
        %sixth = OpInBoundsPtrAccessChain %global_uint %all_a %u5
        %narrow = OpPtrDiff %uint %at_a %sixth
      results: OpUConvert %ulong %narrow
    expect:
      out: uint(j - 5)

  - name: a copy to a matching type, in 1.4
    rule: [env:required-capabilities-1.4, "${SPIRV}#OpCopyLogical"]
    description: Types match whatever their decorations, and so whatever their layouts.
    matrix:
      DECORATION: {of the same layout: ;, packed: OpDecorate %Tight CPacked}
    texts:
      version: "1.4"
      annotations: ${DECORATION}
      globals: |
        %Loose = OpTypeStruct %uchar %uint
        %Tight = OpTypeStruct %uchar %uint
      body: |
        %byte = OpUConvert %uchar %a
        %loose = OpCompositeConstruct %Loose %byte %b
        %tight = OpCopyLogical %Tight %loose
      results: OpCompositeExtract %uint %tight 1
    expect:
      out: b[j]

  - name: choosing a composite, in 1.4
    rule: [env:required-capabilities-1.4, "${SPIRV}#OpSelect"]
    let: {IN: uint2}
    texts:
      version: "1.4"
      globals: "%Pair = OpTypeStruct %uint %uint2"
      body: |
        %x = OpCompositeExtract %uint %c 0
        %y = OpCompositeExtract %uint %c 1
        %less = OpULessThan %bool %x %y
        %first = OpCompositeConstruct %Pair %x %b
        %second = OpCompositeConstruct %Pair %y %a
        %chosen = OpSelect %Pair %less %first %second
      results: |
        OpSelect %uint2 %less %a %b
        OpCompositeExtract %uint2 %chosen 1
    expect:
      out: if((c[j].x < c[j].y) == (i == 0), a[j], b[j])

  - name: two memory operands and a full interface, in 1.4
    description: The entry point lists every variable that it uses, and a function's variable may be unwritable.
    rule: [env:required-capabilities-1.4, "${SPIRV}#OpCopyMemory", "${SPIRV}#OpEntryPoint"]
    local: 1
    texts:
      version: "1.4"
      interface: "%shared %fixed"
      annotations: OpDecorate %kept NonWritable
      globals: |
        %constant_uint = OpTypePointer UniformConstant %uint
        %shared = OpVariable %local_uint Workgroup
        %fixed = OpVariable %constant_uint UniformConstant %u13
      variables: "%kept = OpVariable %private_uint Function %u9"
      body: |
        OpCopyMemory %shared %at_a Aligned 4 Volatile|Aligned 4
        OpCopyMemorySized %at_c %fixed %u4 Volatile Aligned 4
      results: |
        OpLoad %uint %shared
        OpLoad %uint %kept
    expect:
      out: "[a[j], 9][i]"
      c: 13

  - name: a broadcast from a computed id, in 1.5
    rule: [env:required-capabilities-1.5, "${SPIRV}#OpGroupNonUniformBroadcast"]
    local: 1
    texts:
      version: "1.5"
      capabilities: OpCapability GroupNonUniformBallot
      results: OpGroupNonUniformBroadcast %uint %Subgroup %a %b
    buffers:
      b: uint[COUNT] = 0
    expect:
      out: a[j]

  - name: dot products without their extension, in 1.6
    rule: [env:required-capabilities-1.6, cl_khr_integer_dot_product]
    texts:
      version: "1.6"
      capabilities: OpCapability DotProduct OpCapability DotProductInput4x8BitPacked
      results: OpUDot %uint %a %b PackedVectorFormat4x8Bit
    expect:
      out: sum(uchar(a[j] >> 8 * n) * uchar(b[j] >> 8 * n) for n in 0..4)
