description: Building vectors, arrays and structs as values, and taking them apart.
import: lib/kernel.yaml
let: {IN: uint4}
cases:
  - name: vectors
    rule: ["${SPIRV}#OpCompositeConstruct", "${SPIRV}#OpVectorShuffle", "${SPIRV}#OpVectorInsertDynamic"]
    texts:
      body: |
        %az = OpCompositeExtract %uint %a 2
        %bw = OpCompositeExtract %uint %b 3
        %index = OpCompositeExtract %uint %c 0
        %narrow_index = OpUConvert %uchar %index
        %picked = OpVectorExtractDynamic %uint %a %index
        %picked_by_byte = OpVectorExtractDynamic %uint %b %narrow_index
        %sixteen = OpVectorShuffle %uint16 %a %b 7 6 5 4 3 2 1 0 0 2 4 6 1 3 5 7
      results: |
        OpCopyObject %uint4 %b
        OpCompositeConstruct %uint4 %bw %u5 %az %bw
        OpCompositeInsert %uint4 %bw %a 1
        OpVectorShuffle %uint4 %a %b 7 0 2 4
        OpVectorShuffle %uint4 %sixteen %sixteen 15 9 16 28
        OpVectorShuffle %uint4 %b %a 0xFFFFFFFF 5 0xFFFFFFFF 1
        OpCompositeConstruct %uint4 %picked %picked_by_byte %u0 %u0
        OpVectorInsertDynamic %uint4 %a %bw %index
    buffers:
      c: uint4[COUNT] = i % 4
    expect:
      out[row("OpCopyObject")]: b[j]
      out[row("OpCompositeConstruct")]: uint4(b[j].w, 5, a[j].z, b[j].w)
      out[row("OpCompositeInsert")]: if(lane == 1, b[j].w, a[j])
      out[row("OpVectorShuffle")]: uint4(b[j].w, a[j].xz, b[j].x)
      out[row("sixteen")]: uint4(b[j].w, a[j].z, b[j].w, a[j].y)
      out[row("0xFFFFFFFF")]: if(lane == 1, a[j].y, if(lane == 3, b[j].y, _))
      out[row("picked")]: uint4(shuffle(a[j], c[j]).x, shuffle(b[j], c[j]).x, 0, 0)
      out[row("OpVectorInsertDynamic")]: if(lane == j % 4, b[j].w, a[j])

  - name: a vector from smaller vectors
    rule: ${SPIRV}#OpCompositeConstruct
    texts:
      body: |
        %two = OpVectorShuffle %uint2 %a %b 5 2
        %last = OpCompositeExtract %uint %c 3
      results: OpCompositeConstruct %uint4 %last %two %u9
    expect:
      out: uint4(c[j].w, b[j].y, a[j].z, 9)

  - name: a shuffle of vectors of two lengths
    rule: ${SPIRV}#OpVectorShuffle
    texts:
      body: "%two = OpVectorShuffle %uint2 %b %b 3 1"
      results: OpVectorShuffle %uint4 %two %a 5 0 2 1
    expect:
      out: uint4(a[j].w, b[j].w, a[j].x, b[j].y)

  - name: arrays and structs
    rule: ["${SPIRV}#OpCompositeConstruct", "${SPIRV}#OpCompositeInsert"]
    texts:
      globals: |
        %array = OpTypeArray %uint4 %u3
        %record = OpTypeStruct %uchar %array %uint4
        %tag = OpConstant %uchar 200
      body: |
        %list = OpCompositeConstruct %array %a %b %c
        %before = OpCompositeConstruct %record %tag %list %b
        %after = OpCompositeInsert %record %a %before 1 2
        %copy = OpCopyObject %record %after
        %inner = OpCompositeExtract %array %copy 1
        %byte = OpCompositeExtract %uchar %copy 0
        %word = OpUConvert %uint %byte
      results: |
        OpCompositeExtract %uint4 %before 1 2
        OpCompositeExtract %uint4 %after 1 2
        OpCompositeExtract %uint4 %inner 1
        OpCompositeInsert %uint4 %word %c 0
    expect:
      out[row("before")]: c[j]
      out[row("after")]: a[j]
      out[row("inner")]: b[j]
      out[row("word")]: uint4(200, c[j].yzw)

  - name: a lane of a vector inside a struct
    rule: ["${SPIRV}#OpCompositeExtract", "${SPIRV}#OpCompositeInsert"]
    texts:
      globals: "%record = OpTypeStruct %uint %uint4"
      body: |
        %before = OpCompositeConstruct %record %u7 %a
        %lane = OpCompositeExtract %uint %before 1 3
        %after = OpCompositeInsert %record %lane %before 1 0
      results: OpCompositeExtract %uint4 %after 1
    expect:
      out: a[j].wyzw
