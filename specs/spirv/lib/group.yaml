library: true
description: >-
  Two work-groups, for instructions whose %scope is SCOPE. How they divide into sub-groups is the driver's choice, so
  each work-item reports its place. Its operand %x is x(j, me(j)), and that of its group's member n is x(j, n).
import: kernel.yaml
requires: >-
  if(BY_SUB_GROUP, has("cl_khr_subgroups") || has("__opencl_c_subgroups"),
  has("__opencl_c_work_group_collective_functions"))
let:
  BY_SUB_GROUP: '"${SCOPE}" == "Subgroup"'
  GROUP: min(20, min(device.max_work_group_size, device.max_work_item_sizes[0]))
  COUNT: 2 * GROUP
  BUILT_INS: >-
    if(BY_SUB_GROUP, ["SubgroupLocalInvocationId", "SubgroupSize", "SubgroupId", "SubgroupMaxSize"], ["WorkgroupSize"])
  WAYS: '["Reduce", "InclusiveScan", "ExclusiveScan"]'
functions:
  me(at): result(places)[at].s0
  size(at): result(places)[at].s1
  max_size(at): result(places)[at].s3
  x(at, n): a[result(places)[at].s2 + n]
  # An instruction in all three ways. They take three rows, and the first instruction has the first three.
  ways(op, type, operand): join(["${op} %${type} %scope ${way} ${operand}" for way in WAYS], "\n")
  # Whether member n counts for the work-item `at` in that row.
  counts(n, way, at): n < [size(at), me(at) + 1, me(at)][way % 3]
  term(n, way, at, identity): if(counts(n, way, at), x(at, n), identity)
  with_bit(bit, value, way, at): count(counts(n, way, at) && (x(at, n) >> bit) % 2 == value for n in 0..GROUP)
texts:
  language: ${opencl_c_2}
  interface: ${join(["%${name}" for name in BUILT_INS], " ")} ${masks}
  masks: ;
  mask_decorations: ;
  constants: ;
  operands: ;
  annotations: |
    ${join(["OpDecorate %${name} BuiltIn ${name}" for name in BUILT_INS], "\n")}
    ${mask_decorations}
  globals: |
    %scope = OpConstant %uint ${if(BY_SUB_GROUP, 3, 2)}
    %input_uint = OpTypePointer Input %uint
    %place_pointer = OpTypePointer CrossWorkgroup %uint4
    ${join(["%${name} = OpVariable %input_${if(BY_SUB_GROUP, uint, ulong3)} Input" for name in BUILT_INS], "\n")}
    ${constants}
  parameter_types: "%place_pointer"
  parameters: "%places = OpFunctionParameter %place_pointer"
  in_sub_group: |
    %me = OpLoad %uint %SubgroupLocalInvocationId
    %size = OpLoad %uint %SubgroupSize
    %which = OpLoad %uint %SubgroupId
    %max_size = OpLoad %uint %SubgroupMaxSize
  in_work_group: |
    %sizes = OpLoad %ulong3 %WorkgroupSize
    %wide_size = OpCompositeExtract %ulong %sizes 0
    %size = OpUConvert %uint %wide_size
    %narrow_id = OpUConvert %uint %id
    %me = OpUMod %uint %narrow_id %size
    %which = OpUDiv %uint %narrow_id %size
    %max_size = OpCopyObject %uint %size
  body: |
    ${if(BY_SUB_GROUP, in_sub_group, in_work_group)}
    %place = OpCompositeConstruct %uint4 %me %size %which %max_size
    %at_place = OpInBoundsPtrAccessChain %place_pointer %places %id
    OpStore %at_place %place
    %x_index = OpIAdd %uint %which %me
    %at_x = OpInBoundsPtrAccessChain %global_${IN} %all_a %x_index
    %x = OpLoad %${IN} %at_x
    ${operands}
buffers:
  places: uint4[COUNT]
run: test(out, a, b, c, places)
local: GROUP
