description: The geometric instructions of OpenCL.std, its shuffles, and its loads and stores of vectors and halves.
import: ../lib/kernel.yaml
rule: [env:_extended_instruction_sets, "${STD}"]
let: {IN: float4}
buffers:
  a: float4[COUNT] = random(-8, 8)
  b: float4[COUNT] = random(-8, 8)
  c: float4[COUNT] = 0
cases:
  - name: geometry
    rule: env:ulp_values_for_math_instructions
    requires: device.profile == "FULL_PROFILE"
    texts:
      body: |
        %length = OpExtInst %float %std length %a
        %distance = OpExtInst %float %std distance %a %b
        %fast_length = OpExtInst %float %std fast_length %a
        %fast_distance = OpExtInst %float %std fast_distance %a %b
      results: |
        OpExtInst %float4 %std cross %a %b
        OpExtInst %float4 %std normalize %a
        OpExtInst %float4 %std fast_normalize %a
        OpVectorTimesScalar %float4 %one %length
        OpVectorTimesScalar %float4 %one %distance
        OpVectorTimesScalar %float4 %one %fast_length
        OpVectorTimesScalar %float4 %one %fast_distance
    expect:
      out[row("cross")]: cross(a[j], b[j]) within 8 * 8 * 3 * FLT_EPSILON abs
      out[row("normalize")]: normalize(a[j]) within 6 ulp
      out[row("fast_normalize")]: normalize(a[j]) within 8196 ulp
      out[row("length")]: length(a[j]) within 4.75 ulp
      out[row("distance")]: distance(a[j], b[j]) within 10.5 ulp
      out[row("fast_length")]: length(a[j]) within 8195.5 ulp
      out[row("fast_distance")]: distance(a[j], b[j]) within 8199.5 ulp

  - name: shuffles, loads and stores
    description: The loads and the store have three lanes, and so are not aligned.
    let: {IN: uint4}
    texts:
      parameter_types: "%global_uint %global_uint"
      parameters: |
        %copies = OpFunctionParameter %global_uint
        %numbers = OpFunctionParameter %global_uint
      body: |
        %nothing = OpExtInst %void %std prefetch %numbers %count
        %three = OpExtInst %uint3 %std vloadn %id %numbers 3
        %stored = OpExtInst %void %std vstoren %three %id %copies
        %second = OpInBoundsPtrAccessChain %global_uint %numbers %u1
      results: |
        OpExtInst %uint4 %std shuffle %a %c
        OpExtInst %uint4 %std shuffle2 %a %b %c
        OpExtInst %uint4 %std vloadn %id %second 4
    buffers:
      a: uint4[COUNT] = random()
      b: uint4[COUNT] = random()
      c: uint4[COUNT] = random()
      copies: uint[3 * COUNT + 2] = 7
      numbers: uint[4 * COUNT + 1] = random()
    run: test(out, a, b, c, copies, numbers)
    expect:
      out[row("shuffle")]: shuffle(a[j], c[j])
      out[row("shuffle2")]: shuffle2(a[j], b[j], c[j])
      out[row("vloadn")]: numbers[4 * j + 1 + lane]
      copies: if(i < 3 * COUNT, numbers[i], 7)

  - name: halves in memory
    description: Float16Buffer needs no extension. An aligned vector of three takes the room of four.
    requires: (device.single_fp_config & CL_FP_ROUND_TO_NEAREST) != 0
    let:
      STORES: >-
        ["vstore_half %x %id %to0", "vstore_half_r %x %id %to1 RTP", "vstore_halfn %xyz %id %to2",
        "vstore_halfn_r %a %id %to3 RTN", "vstorea_halfn %xyz %id %to4", "vstorea_halfn_r %a %id %to5 RTZ"]
    texts:
      capabilities: OpCapability Float16Buffer
      globals: |
        %half = OpTypeFloat 16
        %global_half = OpTypePointer CrossWorkgroup %half
        ${join(["%start${n} = OpConstant %uint ${4 * COUNT * n}" for n in 0..6], "\n")}
      parameter_types: "%global_half %global_half"
      parameters: |
        %stored = OpFunctionParameter %global_half
        %halves = OpFunctionParameter %global_half
      body: |
        %x = OpCompositeExtract %float %a 0
        %xyz = OpVectorShuffle %float3 %a %a 0 1 2
        ${join(["%to${n} = OpInBoundsPtrAccessChain %global_half %stored %start${n}" for n in 0..6], "\n")}
        ${join(["%nothing${n} = OpExtInst %void %std ${STORES[n]}" for n in 0..6], "\n")}
        %single = OpExtInst %float %std vload_half %id %halves
        %packed = OpExtInst %float3 %std vload_halfn %id %halves 3
        %aligned = OpExtInst %float3 %std vloada_halfn %id %halves 3
      results: |
        OpVectorTimesScalar %float4 %one %single
        OpVectorShuffle %float4 %packed %packed 0 1 2 2
        OpVectorShuffle %float4 %aligned %aligned 0 1 2 2
    functions:
      scalar(vector, n): "[a[vector].x, a[vector].y, a[vector].z, a[vector].w][n]"
    buffers:
      a: float4[COUNT] = random(0.01, 900) * cycle(1, -1, 1)
      stored: half[6][4 * COUNT] = 0
      halves: half[4 * COUNT] = random(1, 900)
    run: test(out, a, b, c, stored, halves)
    expect:
      out[row("single")]: halves[j]
      out[row("packed")]: halves[3 * j + min(lane, 2)]
      out[row("aligned")]: halves[4 * j + min(lane, 2)]
      stored[0]: if(j < COUNT, a[j].x, 0)
      stored[1]: if(j < COUNT, convert_half_rtp(a[j].x), 0)
      stored[2]: if(j < 3 * COUNT, scalar(j / 3, j % 3), 0)
      stored[3]: convert_half_rtn(scalar(j / 4, j % 4))
      stored[4]: if(j % 4 < 3, scalar(j / 4, j % 4), _)
      stored[5]: convert_half_rtz(scalar(j / 4, j % 4))
