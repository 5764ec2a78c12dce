description: The built-in variables tell a work-item where it is.
import: lib/kernel.yaml
rule: env:_built_in_variables
functions:
  each(names, before, after): join(["${before}${name}${after}" for name in names], "\n")
  built_in(names): join(["OpDecorate %${name} BuiltIn ${name}" for name in names], "\n")
let:
  OUT: ulong3
  fits: >-
    device.max_work_group_size >= 6 && device.max_work_item_sizes[1] >= 3 && device.max_work_item_sizes[0] >= 2
  GROUP: if(fits, [2, 3, 1], [1, 1, 1])
  SIZE: "[4, 9, 5]"
  OFFSET: "[0, 20, 300]"
texts:
  # Only the work-item at 3, 27, 304 reports, in the fourth column.
  chosen: |
    %y = OpCompositeExtract %ulong %ids 1
    %z = OpCompositeExtract %ulong %ids 2
    %yz = OpIMul %ulong %y %z
    %xyz = OpIMul %ulong %yz %id
    %is_chosen = OpIEqual %bool %xyz %product
    OpBranchConditional %is_chosen %report %leave
    %leave = OpLabel
    OpReturn
    %report = OpLabel
cases:
  - name: of 1.2
    let:
      COUNT: 4
      VECTORS: '["WorkgroupSize", "LocalInvocationId", "NumWorkgroups", "WorkgroupId", "GlobalOffset"]'
    texts:
      interface: ${each(VECTORS, "%", "")} %WorkDim
      annotations: ${built_in(concat(VECTORS, ["WorkDim"]))}
      globals: |
        %product = OpConstant %ulong ${3 * 27 * 304}
        %input_uint = OpTypePointer Input %uint
        %WorkDim = OpVariable %input_uint Input
        ${each(VECTORS, "%", " = OpVariable %input_ulong3 Input")}
      body: |
        ${chosen}
        %narrow = OpLoad %uint %WorkDim
        %dimensions = OpUConvert %ulong %narrow
      results: |
        ${each(concat(VECTORS, ["GlobalInvocationId", "GlobalSize"]), "OpLoad %ulong3 %", "")}
        OpCompositeConstruct %ulong3 %dimensions %dimensions %dimensions
    global: SIZE
    local: GROUP
    offset: OFFSET
    expect:
      out[row("WorkgroupSize")][3]: GROUP[lane]
      out[row("LocalInvocationId")][3]: "[3, 7, 4][lane] % GROUP[lane]"
      out[row("NumWorkgroups")][3]: SIZE[lane] / GROUP[lane]
      out[row("WorkgroupId")][3]: "[3, 7, 4][lane] / GROUP[lane]"
      out[row("GlobalOffset")][3]: OFFSET[lane]
      out[row("GlobalInvocationId")][3]: ulong3(3, 27, 304)
      out[row("GlobalSize")][3]: SIZE[lane]
      out[row("dimensions")][3]: 3

  - name: of 2.0
    description: The language that OpSource names, if any, has no meaning.
    rule: [env:_built_in_variables, env:_source_language_encoding]
    matrix:
      SOURCE: {from OpenCL C 2.0: OpSource OpenCL_C 0x20000, from no source: ;}
    requires: opencl >= 2.0
    let: {COUNT: 4}
    texts:
      language: ${SOURCE}
      interface: "%EnqueuedWorkgroupSize %GlobalLinearId %LocalInvocationIndex"
      annotations: ${built_in(["EnqueuedWorkgroupSize", "GlobalLinearId", "LocalInvocationIndex"])}
      globals: |
        %product = OpConstant %ulong ${3 * 27 * 304}
        %input_ulong = OpTypePointer Input %ulong
        %EnqueuedWorkgroupSize = OpVariable %input_ulong3 Input
        %GlobalLinearId = OpVariable %input_ulong Input
        %LocalInvocationIndex = OpVariable %input_ulong Input
      body: |
        ${chosen}
        %global = OpLoad %ulong %GlobalLinearId
        %local = OpLoad %ulong %LocalInvocationIndex
      results: |
        OpLoad %ulong3 %EnqueuedWorkgroupSize
        OpCompositeConstruct %ulong3 %global %local %local
    global: SIZE
    local: GROUP
    offset: OFFSET
    expect:
      out[0][3]: GROUP[lane]
      out[1][3]: if(lane == 0, (4 * 9 + 7) * 4 + 3, 7 % GROUP[1] * GROUP[0] + 3 % GROUP[0])

  - name: a lane through an access chain
    let: {OUT: ulong}
    texts:
      globals: "%input_ulong = OpTypePointer Input %ulong"
      body: |
        %at_id = OpInBoundsAccessChain %input_ulong %GlobalInvocationId %u0
        %at_size = OpAccessChain %input_ulong %GlobalSize %u1
      results: |
        OpLoad %ulong %at_id
        OpLoad %ulong %at_size
    expect:
      out: "[j, 1][i]"

  - name: of sub-groups
    requires: [opencl >= 2.1, device.max_num_sub_groups > 0]
    let:
      OUT: uint
      COUNT: min(20, min(device.max_work_group_size, device.max_work_item_sizes[0]))
      NAMES: >-
        ["SubgroupSize", "SubgroupMaxSize", "NumSubgroups", "NumEnqueuedSubgroups", "SubgroupId",
        "SubgroupLocalInvocationId"]
    texts:
      language: ${opencl_c_2}
      interface: ${each(NAMES, "%", "")}
      annotations: ${built_in(NAMES)}
      globals: |
        %input_uint = OpTypePointer Input %uint
        ${each(NAMES, "%", " = OpVariable %input_uint Input")}
      results: ${each(NAMES, "OpLoad %uint %", "")}
    functions:
      told(name): result(out)[row(name)]
    steps:
      - call: test = clCreateKernel(kernel_name = "test")
      - call: >-
          largest = clGetKernelSubGroupInfo(test, device, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE,
          input_value = size_t(COUNT))
      - run: test(out, a, b, c)
        global: COUNT
        local: COUNT
        expect:
          out[row("SubgroupMaxSize")]: largest
          out[row("NumSubgroups")]: (COUNT + largest - 1) / largest
          out[row("NumEnqueuedSubgroups")]: (COUNT + largest - 1) / largest
          out[row("SubgroupSize")]: count(id == told("SubgroupId")[j] for id in told("SubgroupId"))
        check: >-
          sorted([told("SubgroupId")[n] * largest + told("SubgroupLocalInvocationId")[n] for n in 0..COUNT]) ==
          [n for n in 0..COUNT]

  - name: the clock does not run backwards
    rule: [cl_khr_kernel_clock, env:opencl_extensions]
    requires:
      - has("cl_khr_kernel_clock")
      - (device.kernel_clock_capabilities_khr & CL_DEVICE_KERNEL_CLOCK_SCOPE_DEVICE_KHR) != 0
    let: {OUT: uint}
    texts:
      capabilities: OpCapability ShaderClockKHR OpExtension "SPV_KHR_shader_clock"
      body: |
        %early = OpReadClockKHR %ulong %Device
        %halves = OpReadClockKHR %uint2 %Device
        %late = OpBitcast %ulong %halves
        %elapsed = OpISub %ulong %late %early
        %never = OpISub %ulong %id %id
      results: OpSGreaterThanEqual %bool %elapsed %never
    expect:
      out: 1
