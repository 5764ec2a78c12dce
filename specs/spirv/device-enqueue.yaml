description: A kernel enqueues a function of its module, asks about it, and handles events.
import: lib/kernel.yaml
requires: has("__opencl_c_device_enqueue")
timeout: 20s
let: {COUNT: 1}
texts:
  language: ${opencl_c_2}
  capabilities: OpCapability DeviceEnqueue OpCapability GenericPointer
  globals: |
    %queue = OpTypeQueue
    %event = OpTypeDeviceEvent
    %private_event = OpTypePointer Function %event
    %generic_event = OpTypePointer Generic %event
    %no_events = OpConstantNull %generic_event
    %sizes = OpTypeArray %ulong %u3
    %Range = OpTypeStruct %uint %sizes %sizes %sizes
    %global_uchar = OpTypePointer CrossWorkgroup %uchar
    %generic_uchar = OpTypePointer Generic %uchar
    %no_function = OpConstantNull %generic_uchar
    ; What the child is given starts as a block of OpenCL C does.
    %Block = OpTypeStruct %uint %uint %generic_uchar %global_uint
    %private_Block = OpTypePointer Function %Block
    %generic_Block = OpTypePointer Generic %Block
    %block_size = OpConstant %uint 24
    %invoked = OpTypeFunction %void %generic_uchar
    %long_one = OpConstant %ulong 1
    %long_four = OpConstant %ulong 4
  helpers: |
    %child = OpFunction %void None %invoked
    %given = OpFunctionParameter %generic_uchar
    %child_entry = OpLabel
    %given_block = OpBitcast %generic_Block %given
    %captured = OpLoad %Block %given_block
    %cells = OpCompositeExtract %global_uint %captured 3
    %child_ids = OpLoad %ulong3 %GlobalInvocationId
    %child_id = OpCompositeExtract %ulong %child_ids 0
    %cell = OpInBoundsPtrAccessChain %global_uint %cells %child_id
    %number = OpUConvert %uint %child_id
    OpStore %cell %number
    OpReturn
    OpFunctionEnd
  variables: |
    %block = OpVariable %private_Block Function
    %awaited = OpVariable %private_event Function
    %returned = OpVariable %private_event Function
  prepared: |
    %default = OpGetDefaultQueue %queue
    %contents = OpCompositeConstruct %Block %block_size %u8 %no_function %all_c
    OpStore %block %contents
    %generic_block = OpPtrCastToGeneric %generic_Block %block
    %bytes = OpBitcast %generic_uchar %generic_block
  range: "%range = OpBuildNDRange %Range %long_four %long_one %long_one"
  invoke: "%child %bytes %block_size %u8"
buffers:
  c: uint[6] = 99
setup:
  - call: >-
      on_device = clCreateCommandQueueWithProperties(properties = [CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE |
      CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE])
cases:
  - name: a child
    rule: ["${SPIRV}#OpEnqueueKernel", "${SPIRV}#OpBuildNDRange"]
    texts:
      body: ${prepared} ${range}
      results: OpEnqueueKernel %uint %default %u1 %range %u0 %no_events %no_events ${invoke}
    expect:
      out: 0
      c: [99, 1, 2, 3, 4, 99]

  - name: events
    description: A marker waits for a user event.
    rule: ["${SPIRV}#OpEnqueueMarker", "${SPIRV}#OpCreateUserEvent"]
    texts:
      helpers: ;
      body: |
        %default = OpGetDefaultQueue %queue
        %gate = OpCreateUserEvent %event
        OpRetainEvent %gate
        OpReleaseEvent %gate
        %valid = OpIsValidEvent %bool %gate
        OpStore %awaited %gate
        %wait_list = OpPtrCastToGeneric %generic_event %awaited
        %result = OpPtrCastToGeneric %generic_event %returned
        %status = OpEnqueueMarker %uint %default %u1 %wait_list %result
        %marked = OpLoad %event %returned
        OpSetUserEventStatus %gate %u0
        OpReleaseEvent %gate
        OpReleaseEvent %marked
      results: |
        OpCopyObject %bool %valid
        %status
    expect:
      out: "[1, 0][i]"

  - name: the times of a child
    rule: ${SPIRV}#OpCaptureEventProfilingInfo
    texts:
      parameter_types: "%global_uchar"
      parameters: "%times = OpFunctionParameter %global_uchar"
      body: |
        ${prepared} ${range}
        %result = OpPtrCastToGeneric %generic_event %returned
        %status = OpEnqueueKernel %uint %default %u0 %range %u0 %no_events %result ${invoke}
        %launched = OpLoad %event %returned
        OpCaptureEventProfilingInfo %launched %u1 %times
        OpReleaseEvent %launched
      results: "%status"
    buffers:
      times: ulong[2] = ULONG_MAX
    run: test(out, a, b, c, times)
    expect: {out: 0}
    check: result(times)[0] <= result(times)[1] && result(times)[1] < ULONG_MAX

  - name: the group sizes of a child
    rule: ["${SPIRV}#OpGetKernelWorkGroupSize", "${SPIRV}#OpGetKernelPreferredWorkGroupSizeMultiple"]
    texts:
      body: ${prepared}
      results: |
        OpGetKernelWorkGroupSize %uint ${invoke}
        OpGetKernelPreferredWorkGroupSizeMultiple %uint ${invoke}
    buffers:
      out: uint[2][1] = 0
    check:
      - result(out)[0][0] >= 1 && result(out)[0][0] <= device.max_work_group_size
      - result(out)[1][0] >= 1

  - name: the sub-groups of a child
    description: Its work-groups have one work-item, and so one sub-group.
    rule: ["${SPIRV}#OpGetKernelNDrangeSubGroupCount", "${SPIRV}#OpGetKernelNDrangeMaxSubGroupSize"]
    requires: has("cl_khr_subgroups") || has("__opencl_c_subgroups")
    texts:
      body: ${prepared} ${range}
      results: |
        OpGetKernelNDrangeSubGroupCount %uint %range ${invoke}
        OpGetKernelNDrangeMaxSubGroupSize %uint %range ${invoke}
    buffers:
      out: uint[2][1] = 0
    check: result(out)[0][0] == 1 && result(out)[1][0] >= 1

  - name: the most sub-groups of a child
    rule: [env:required-capabilities-1.1, "${SPIRV}#OpGetKernelMaxNumSubgroups"]
    texts:
      version: "1.1"
      capabilities: OpCapability DeviceEnqueue OpCapability GenericPointer OpCapability SubgroupDispatch
      body: ${prepared}
      results: OpGetKernelMaxNumSubgroups %uint ${invoke}
    buffers:
      out: uint[1][1] = 0
    check: result(out)[0][0] >= 1 && result(out)[0][0] <= device.max_num_sub_groups
