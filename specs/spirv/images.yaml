description: Reading, sampling, writing and querying each kind of image.
import: lib/kernel.yaml
requires: device.image_support
rule:
  - env:_coordinate_format_for_reading_and_writing_images
  - env:_data_format_for_reading_and_writing_images
  - env:_image_channel_order_mapping
let:
  IN: uint4
  COUNT: 30
texts:
  capabilities: |
    OpCapability ImageBasic
    OpCapability LiteralSampler
    OpCapability Sampled1D
    OpCapability SampledBuffer
  globals: |
    %readable = OpTypeImage %void ${shape} 0 0 Unknown ReadOnly
    %writable = OpTypeImage %void ${shape} 0 0 Unknown WriteOnly
    %sampler = OpTypeSampler
    %sampled = OpTypeSampledImage %readable
    %nearest = OpConstantSampler %sampler ClampToEdge 0 Nearest
    %level = OpConstant %float 0
    %size_pointer = OpTypePointer CrossWorkgroup %${size}
  # The dimension, whether it has depth, and whether it is an array.
  shape: 2D 0 0
  coordinate: OpVectorShuffle %uint2 %a %a 0 1
  size: uint2
  parameter_types: "%readable %writable"
  parameters: |
    %picture = OpFunctionParameter %readable
    %canvas = OpFunctionParameter %writable
  body: |
    %at = ${coordinate}
    OpImageWrite %canvas %at %b
    %both = OpSampledImage %sampled %picture %nearest
    %sample = OpImageSampleExplicitLod %uint4 %both %at Lod %level
    %format = OpImageQueryFormat %uint %picture
    %order = OpImageQueryOrder %uint %canvas
    %size = OpImageQuerySizeLod %${size} %picture %u0
    %at_size = OpBitcast %size_pointer %at_c
    OpStore %at_size %size
  results: |
    OpImageRead %uint4 %picture %at
    %sample
    OpCompositeConstruct %uint4 %format %order %u0 %u0
run: test(out, a, b, c, picture, canvas)
buffers:
  a: uint4[COUNT] = uint4(i % 6, i / 6, 0, 0)
cases:
  - name: 1D
    texts: {shape: 1D 0 0, coordinate: OpCompositeExtract %uint %a 0, size: uint}
    images:
      picture: uint4[30] = random() with CL_RGBA, CL_UNSIGNED_INT32
      canvas: uint4[30] with CL_RGBA, CL_UNSIGNED_INT32
    buffers:
      a: uint4[COUNT] = i
    expect:
      out[0..2]: picture[j]
      out[2]: &unsigned_rgba uint4(12, 5, 0, 0)
      c: if(lane == 0, 30, _)
      canvas: b[i]

  - name: rows
    matrix:
      SHAPE, TYPE: {2D: [2D 0 0, CL_MEM_OBJECT_IMAGE2D], 1D array: [1D 0 1, CL_MEM_OBJECT_IMAGE1D_ARRAY]}
    texts: {shape: "${SHAPE}"}
    images:
      picture: uint4[5][6] = random() with CL_RGBA, CL_UNSIGNED_INT32, TYPE
      canvas: uint4[5][6] with CL_RGBA, CL_UNSIGNED_INT32, TYPE
    expect:
      out[0..2]: picture[j / 6][j % 6]
      out[2]: *unsigned_rgba
      c: if(lane < 2, 6 - lane, _)
      canvas: b[6 * i + j]

  - name: slices
    matrix:
      SHAPE, TYPE: {3D: [3D 0 0, CL_MEM_OBJECT_IMAGE3D], 2D array: [2D 0 1, CL_MEM_OBJECT_IMAGE2D_ARRAY]}
    requires: >-
      if(TYPE == CL_MEM_OBJECT_IMAGE3D, has("cl_khr_3d_image_writes"),
      device.profile == "FULL_PROFILE" || has("cles_khr_2d_image_array_writes"))
    texts: {shape: "${SHAPE}", coordinate: OpCopyObject %uint4 %a, size: uint3}
    images:
      picture: uint4[2][3][5] = random() with CL_RGBA, CL_UNSIGNED_INT32, TYPE
      canvas: uint4[2][3][5] with CL_RGBA, CL_UNSIGNED_INT32, TYPE
    buffers:
      a: uint4[COUNT] = uint4(i % 5, i / 5 % 3, i / 15, 99)
    expect:
      out[0..2]: picture[j / 15][j / 5 % 3][j % 5]
      out[2]: *unsigned_rgba
      c: if(lane < 3, [5, 3, 2][lane], _)
      canvas: b[15 * i + 5 * j + k]

  - name: over a buffer
    texts:
      globals: |
        %readable = OpTypeImage %void Buffer 0 0 0 0 Unknown ReadOnly
        %writable = OpTypeImage %void Buffer 0 0 0 0 Unknown WriteOnly
      body: |
        %at = OpUConvert %uint %id
        OpImageWrite %canvas %at %b
        %width = OpImageQuerySize %uint %picture
      results: |
        OpImageRead %uint4 %picture %at
        OpCompositeConstruct %uint4 %width %width %width %width
    buffers:
      pixels: uint4[COUNT] = random()
      blank: uint4[COUNT]
    functions:
      row_of(memory): cl_image_desc(image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER, image_width = COUNT, buffer = memory)
    let:
      FORMAT: cl_image_format(CL_RGBA, CL_UNSIGNED_INT32)
    steps:
      - call: picture = clCreateImage(image_format = FORMAT, image_desc = row_of(pixels))
      - call: canvas = clCreateImage(image_format = FORMAT, image_desc = row_of(blank))
      - run: test(out, a, b, c, picture, canvas)
        global: COUNT
        expect:
          out: "[pixels[j], uint4(COUNT)][i]"
          canvas: b[i]

  - name: a capability that is only declared
    rule: env:required-capabilities-1.0
    matrix: {NAME: [Image1D, ImageBuffer]}
    texts: {capabilities: "OpCapability ${NAME}", globals: ;, parameter_types: ;, parameters: ;, body: ;, results: "%b"}
    run: test(out, a, b, c)
    expect:
      out: b[j]

  - &narrow
    name: narrow integers
    description: No type says whether a texel has a sign, so the format must, unless an operand of 1.4 does.
    matrix:
      T, FORMAT, VERSION, OPERAND:
        unsigned: [uchar, CL_UNSIGNED_INT8, "1.0", ;]
        SignExtend: [char, CL_SIGNED_INT8, "1.4", SignExtend]
    texts:
      version: ${VERSION}
      body: |
        %at = ${coordinate}
        OpImageWrite %canvas %at %b ${OPERAND}
      results: OpImageRead %uint4 %picture %at ${OPERAND}
    images:
      picture: vec(T, 4)[5][6] = random() with CL_RGBA, FORMAT
      canvas: vec(T, 4)[5][6] with CL_RGBA, FORMAT
    buffers:
      b: uint4[COUNT] = uint(T(random()))
    expect:
      out: uint(picture[j / 6][j % 6])
      canvas: T(b[6 * i + j])
  - <<: *narrow
    name: more narrow integers
    tags: [slow]
    matrix:
      T, FORMAT, VERSION, OPERAND:
        signed: [char, CL_SIGNED_INT8, "1.0", ;]
        ZeroExtend: [uchar, CL_UNSIGNED_INT8, "1.4", ZeroExtend]

  - name: samplers
    rule: [env:addressing-and-filter-modes, "${SPIRV}#OpConstantSampler", "${SPIRV}#OpImageSampleExplicitLod"]
    let:
      IN: float4
      MODES: '["None 0 Nearest", "Clamp 0 Nearest", "Repeat 1 Nearest", "RepeatMirrored 1 Nearest", "Clamp 0 Linear"]'
    functions:
      read(normalized, mode, filter, at): read_imagef(picture, sampler(normalized, mode, filter), at)
    texts:
      globals: |
        %readable = OpTypeImage %void 2D 0 0 0 0 Unknown ReadOnly
        %sampler = OpTypeSampler
        %sampled = OpTypeSampledImage %readable
        %level = OpConstant %float 0
        ${join(["%sampler${n} = OpConstantSampler %sampler ${MODES[n]}" for n in 0..5], "\n")}
      parameter_types: "%readable %sampler"
      parameters: |
        %picture = OpFunctionParameter %readable
        %sampler5 = OpFunctionParameter %sampler
      body: |
        %inside = OpVectorShuffle %float2 %a %a 0 1
        %around = OpVectorShuffle %float2 %b %b 0 1
        ${join(["%both${n} = OpSampledImage %sampled %picture %sampler${n}" for n in 0..6], "\n")}
      results: |
        OpImageSampleExplicitLod %float4 %both0 %inside Lod %level
        ${join(["OpImageSampleExplicitLod %float4 %both${n} %around Lod %level" for n in 1..6], "\n")}
    images:
      picture: uchar4[5][7] = random() with CL_RGBA, CL_UNORM_INT8
    buffers:
      a: float4[COUNT] = random(0.1, 4.9)
      b: float4[COUNT] = random(-1.5, 3.5)
    run: test(out, a, b, c, picture, sampler(CL_TRUE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST))
    expect:
      out[0]: read(CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST, a[j].xy) within 1e-3 abs
      out[1]: read(CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, b[j].xy) within 1e-3 abs
      out[2]: read(CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_NEAREST, b[j].xy) within 1e-3 abs
      out[3]: read(CL_TRUE, CL_ADDRESS_MIRRORED_REPEAT, CL_FILTER_NEAREST, b[j].xy) within 1e-3 abs
      out[4]: read(CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_LINEAR, b[j].xy) within 0.02 abs
      out[5]: read(CL_TRUE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, b[j].xy) within 1e-3 abs

  - name: the image of a sampled image
    rule: ${SPIRV}#OpImage
    texts:
      body: |
        %at = ${coordinate}
        %both = OpSampledImage %sampled %picture %nearest
        %again = OpImage %readable %both
      results: OpImageRead %uint4 %again %at
    images:
      picture: uint4[5][6] = random() with CL_RGBA, CL_UNSIGNED_INT32
      canvas: uint4[1][1] = 0 with CL_RGBA, CL_UNSIGNED_INT32
    expect:
      out: picture[j / 6][j % 6]

  - name: depth
    requires: has("cl_khr_depth_images")
    let: {OUT: float}
    texts:
      shape: 2D 1 0
      body: |
        %at = ${coordinate}
        %depth = OpImageRead %float %picture %at
        %less = OpFMul %float %depth %depth
        OpImageWrite %canvas %at %less
      results: "%depth"
    images:
      picture: float[5][6] = (6 * i + j) / 32.0 with CL_DEPTH, CL_FLOAT
      canvas: float[5][6] with CL_DEPTH, CL_FLOAT
    expect:
      out: j / 32.0
      canvas: picture[i][j] * picture[i][j]

  - name: read and written
    description: A work-item reads back its own texel after a fence on ImageMemory.
    requires: opencl < 3.0 || (device.atomic_fence_capabilities & CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM) != 0
    texts:
      capabilities: OpCapability ImageReadWrite
      globals: |
        %image = OpTypeImage %void 2D 0 0 0 0 Unknown ReadWrite
        %image_fence = OpConstant %uint 0x808
        %Invocation = OpConstant %uint 4
      parameter_types: "%image"
      parameters: "%picture = OpFunctionParameter %image"
      body: |
        %at = ${coordinate}
        %before = OpImageRead %uint4 %picture %at
        OpImageWrite %picture %at %b
        OpMemoryBarrier %Invocation %image_fence
      results: |
        %before
        OpImageRead %uint4 %picture %at
    images:
      picture: uint4[5][6] = random() with CL_RGBA, CL_UNSIGNED_INT32
    run: test(out, a, b, c, picture)
    expect:
      out: "[picture[j / 6][j % 6], b[j]][i]"
      picture: b[6 * i + j]
