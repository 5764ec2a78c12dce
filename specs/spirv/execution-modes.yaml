description: Entry points have names of their own, and execution modes that bind or only advise.
import: lib/kernel.yaml
cases:
  - name: a required group size
    rule: [CL_KERNEL_COMPILE_WORK_GROUP_SIZE, "${SPIRV}#OpExecutionMode"]
    matrix:
      VERSION, MODE:
        by literals: ["1.0", OpExecutionMode %test LocalSize 4 1 1]
        by ids: ["1.2", OpExecutionModeId %test LocalSizeId %u4 %u1 %u1]
    requires: device.max_work_group_size >= 4 && device.max_work_item_sizes[0] >= 4
    let: {OUT: ulong3}
    texts:
      version: ${VERSION}
      interface: "%WorkgroupSize"
      annotations: ${MODE} OpDecorate %WorkgroupSize BuiltIn WorkgroupSize
      globals: "%WorkgroupSize = OpVariable %input_ulong3 Input"
      results: OpLoad %ulong3 %WorkgroupSize
    steps:
      - run: test(out, a, b, c)
        global: COUNT
        local: 4
        expect:
          out: ulong3(4, 1, 1)
      - call: made = clCreateKernel(kernel_name = "test")
      - call: size = clGetKernelWorkGroupInfo(made, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE)
        check: size == [4, 1, 1]
      - run: test(out, a, b, c)
        global: COUNT
        local: 2
        error: CL_INVALID_WORK_GROUP_SIZE

  - name: hints bind nothing
    rule: ${SPIRV}#OpExecutionMode
    matrix:
      VERSION, MODE:
        # The hinted type is float4.
        by literals: ["1.0", OpExecutionMode %test LocalSizeHint 8 2 1 OpExecutionMode %test VecTypeHint 0x40005]
        by ids: ["1.2", OpExecutionModeId %test LocalSizeHintId %u8 %u2 %u1]
    texts:
      version: ${VERSION}
      annotations: ${MODE}
    local: 1
    expect:
      out: a[j]

  - name: no contraction
    description: Each product is rounded before the sum, which then gives exactly 0.
    rule: ${SPIRV}#OpExecutionMode
    requires: (device.single_fp_config & CL_FP_ROUND_TO_NEAREST) != 0
    let: {IN: float}
    texts:
      annotations: OpExecutionMode %test ContractionOff
      body: "%product = OpFMul %float %a %b"
      results: OpFAdd %float %product %c
    buffers:
      a: float[COUNT] = random(1, 2)
      b: float[COUNT] = random(1, 2)
      c: float[COUNT] = -a[i] * b[i]
    expect:
      out: 0.0

  - name: a required number of sub-groups
    rule: [CL_KERNEL_COMPILE_NUM_SUB_GROUPS, env:required-capabilities-1.1]
    texts:
      version: "1.1"
      capabilities: OpCapability SubgroupDispatch
      annotations: OpExecutionMode %test SubgroupsPerWorkgroup 1
    steps:
      - run: test(out, a, b, c)
        global: COUNT
        local: 1
        expect:
          out: a[j]
      - call: made = clCreateKernel(kernel_name = "test")
      - call: number = clGetKernelSubGroupInfo(made, device, CL_KERNEL_COMPILE_NUM_SUB_GROUPS)
        check: number == 1

  - name: several entry points
    description: A function is no kernel unless an entry point names it.
    rule: [env:_kernels, "${SPIRV}#OpEntryPoint"]
    texts:
      annotations: |
        OpEntryPoint Kernel %other "other"
        OpName %helper "helper"
      globals: "%storer = OpTypeFunction %void %global_uint"
      helpers: |
        %helper = OpFunction %void None %storer
        %place = OpFunctionParameter %global_uint
        %helper_entry = OpLabel
        OpStore %place %u13
        OpReturn
        OpFunctionEnd
        %other = OpFunction %void None %storer
        %target = OpFunctionParameter %global_uint
        %other_entry = OpLabel
        %nothing = OpFunctionCall %void %helper %target
        OpReturn
        OpFunctionEnd
    steps:
      - run: other(a)
      - run: test(out, a, b, c)
        global: COUNT
        expect:
          out: if(j == 0, 13, a[j])
        check: program.num_kernels == 2
      - call: clCreateKernel(kernel_name = "helper")
        error: CL_INVALID_KERNEL_NAME
