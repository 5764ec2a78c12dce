description: Barriers and asynchronous copies hand data from work-item to work-item.
import: lib/kernel.yaml
let:
  COUNT: min(16, min(device.max_work_group_size, device.max_work_item_sizes[0]))
local: COUNT
texts:
  globals: |
    %array = OpTypeArray %uint %u16
    %local_array = OpTypePointer Workgroup %array
    %shared = OpVariable %local_array Workgroup
    %long_one = OpConstant %ulong 1
    ${constants}
  mirror: |
    %last = OpISub %ulong %count %long_one
    %opposite = OpISub %ulong %last %id
    %mine = OpInBoundsAccessChain %local_uint %shared %id
    %theirs = OpInBoundsAccessChain %local_uint %shared %opposite
cases:
  - name: in a work-group
    rule: [env:validation-rules, "${SPIRV}#OpControlBarrier", "${SPIRV}#OpMemoryBarrier"]
    matrix:
      ORDER, NEEDS:
        SequentiallyConsistent: [0x10, CL_DEVICE_ATOMIC_ORDER_SEQ_CST]
        AcquireRelease: [0x8, CL_DEVICE_ATOMIC_ORDER_ACQ_REL]
    requires: if(opencl >= 3.0, (device.atomic_fence_capabilities & NEEDS) != 0, opencl >= 2.0 || ORDER == 0x10)
    texts:
      constants: |
        %local_fence = OpConstant %uint ${ORDER + 0x100}
        %global_fence = OpConstant %uint ${ORDER + 0x200}
      body: |
        ${mirror}
        OpStore %mine %a
        OpControlBarrier %Workgroup %Workgroup %local_fence
        %through_local = OpLoad %uint %theirs
        OpStore %at_c %b
        OpMemoryBarrier %Workgroup %global_fence
        OpControlBarrier %Workgroup %Workgroup %global_fence
        %their_c = OpInBoundsPtrAccessChain %global_uint %all_c %opposite
      results: |
        %through_local
        OpLoad %uint %their_c
    expect:
      out[row("through_local")]: a[COUNT - 1 - j]
      out[row("their_c")]: b[COUNT - 1 - j]

  - name: in a sub-group
    description: Each work-item reads what the first of its sub-group wrote.
    rule: [env:validation-rules, "${SPIRV}#OpControlBarrier"]
    requires: [opencl >= 2.0, has("cl_khr_subgroups") || has("__opencl_c_subgroups")]
    texts:
      capabilities: OpCapability Groups
      constants: "%local_fence = OpConstant %uint 0x108"
      body: |
        ${mirror}
        %narrow_id = OpUConvert %uint %id
        %first = OpGroupUMin %uint %Subgroup Reduce %narrow_id
        OpStore %mine %a
        OpControlBarrier %Subgroup %Subgroup %local_fence
        %at_first = OpInBoundsAccessChain %local_uint %shared %first
      results: |
        %first
        OpLoad %uint %at_first
    expect:
      out[1]: a[result(out)[0][j]]

  - name: asynchronous copies
    description: Two gathers share an event, and a scatter has its own.
    rule: [env:validation-rules, "${SPIRV}#OpGroupAsyncCopy", "${SPIRV}#OpGroupWaitEvents"]
    texts:
      constants: |
        %event = OpTypeEvent
        %private_event = OpTypePointer Function %event
        %no_event = OpConstantNull %event
        %three = OpConstant %ulong 3
        %eight = OpConstant %ulong 8
        %sixteen = OpConstant %ulong 16
      variables: "%events = OpVariable %private_event Function"
      body: |
        %front = OpInBoundsAccessChain %local_uint %shared %u0
        %back = OpInBoundsAccessChain %local_uint %shared %u8
        %begun = OpGroupAsyncCopy %event %Workgroup %front %all_a %eight %long_one %no_event
        %gathered = OpGroupAsyncCopy %event %Workgroup %back %all_b %eight %three %begun
        OpStore %events %gathered
        OpGroupWaitEvents %Workgroup %u1 %events
        ${mirror}
        %scattered = OpGroupAsyncCopy %event %Workgroup %all_d %front %sixteen %three %no_event
        OpStore %events %scattered
        OpGroupWaitEvents %Workgroup %u1 %events
      parameter_types: "%global_uint"
      parameters: "%all_d = OpFunctionParameter %global_uint"
      results: OpLoad %uint %mine
    functions:
      gathered(n): if(n < 8, a[n], b[3 * (n - 8)])
    buffers:
      a: uint[16] = random()
      b: uint[24] = random()
      d: uint[50] = i
    run: test(out, a, b, c, d)
    expect:
      out: gathered(j)
      d: if(i % 3 == 0 && i < 48, gathered(i / 3), i)
