description: >-
  Packets pass through pipes, singly and by reservation. The kernel writes to one pipe and reads another, and its second
  launch has them the other way round.
import: lib/kernel.yaml
requires: has("__opencl_c_pipes")
let: {COUNT: 1}
texts:
  language: ${opencl_c_2}
  capabilities: OpCapability Pipes OpCapability GenericPointer
  globals: |
    %readable = OpTypePipe ReadOnly
    %writable = OpTypePipe WriteOnly
    %reservation = OpTypeReserveId
    %generic_uint = OpTypePointer Generic %uint
  parameter_types: "%writable %readable"
  parameters: |
    %to = OpFunctionParameter %writable
    %from = OpFunctionParameter %readable
  pointers: |
    %first = OpPtrCastToGeneric %generic_uint %at_a
    %second = OpPtrCastToGeneric %generic_uint %at_b
    %received = OpPtrCastToGeneric %generic_uint %at_c
    %at_later = OpInBoundsPtrAccessChain %global_uint %at_c %u1
    %later = OpPtrCastToGeneric %generic_uint %at_later
buffers:
  c: uint[2] = 0
setup:
  - call: one = clCreatePipe(pipe_packet_size = 4, pipe_max_packets = 8)
  - call: other = clCreatePipe(pipe_packet_size = 4, pipe_max_packets = 8)
cases:
  - name: single packets
    rule: ["${SPIRV}#OpWritePipe", "${SPIRV}#OpReadPipe", "${SPIRV}#OpGetNumPipePackets"]
    texts:
      body: |
        ${pointers}
        %held = OpGetNumPipePackets %uint %from %u4 %u4
        %has_packet = OpINotEqual %bool %held %u0
        OpBranchConditional %has_packet %read %done
        %read = OpLabel
        %got = OpReadPipe %uint %from %received %u4 %u4
        OpBranch %done
        %done = OpLabel
        %status = OpPhi %uint %u9 %entry %got %read
      results: |
        OpWritePipe %uint %to %first %u4 %u4
        %status
        %held
        OpGetMaxPipePackets %uint %to %u4 %u4
    steps:
      - run: test(out, a, b, c, one, other)
        expect: {out: "[0, 9, 0, 8][i]"}
      - run: test(out, b, a, c, other, one)
        expect: {out: "[0, 0, 1, 8][i]", c: "[a[0], 0]"}

  - name: reading an empty pipe fails and does no harm
    rule: ${SPIRV}#OpReadPipe
    texts:
      body: |
        ${pointers}
        %status = OpReadPipe %uint %from %received %u4 %u4
      results: |
        OpWritePipe %uint %to %first %u4 %u4
        OpSLessThan %bool %status %u0
    steps:
      - run: test(out, a, b, c, one, other)
        expect: {out: "[0, 1][i]"}
      - run: test(out, b, a, c, other, one)
        expect: {out: 0, c: "[a[0], 0]"}

  - name: reservations
    description: The writer fills its two places backwards.
    rule: ["${SPIRV}#OpReservedWritePipe", "${SPIRV}#OpGroupReserveWritePipePackets"]
    matrix:
      BY_GROUP: {by a work-item: false, by a work-group: true}
    let:
      Op: if(BY_GROUP, "OpGroup", "Op")
      scope: only(BY_GROUP, "%Workgroup")
    texts:
      body: |
        ${pointers}
        %room = ${Op}ReserveWritePipePackets %reservation ${scope} %to %u2 %u4 %u4
        %has_room = OpIsValidReserveId %bool %room
        OpBranchConditional %has_room %write %written
        %write = OpLabel
        %put_first = OpReservedWritePipe %uint %to %room %u1 %first %u4 %u4
        %put_second = OpReservedWritePipe %uint %to %room %u0 %second %u4 %u4
        ${Op}CommitWritePipe ${scope} %to %room %u4 %u4
        OpBranch %written
        %written = OpLabel
        %packets = ${Op}ReserveReadPipePackets %reservation ${scope} %from %u2 %u4 %u4
        %has_packets = OpIsValidReserveId %bool %packets
        OpBranchConditional %has_packets %read %done
        %read = OpLabel
        %got_first = OpReservedReadPipe %uint %from %packets %u0 %received %u4 %u4
        %got_second = OpReservedReadPipe %uint %from %packets %u1 %later %u4 %u4
        ${Op}CommitReadPipe ${scope} %from %packets %u4 %u4
        OpBranch %done
        %done = OpLabel
      results: |
        OpCopyObject %bool %has_room
        OpCopyObject %bool %has_packets
    steps:
      - run: test(out, a, b, c, one, other)
        expect: {out: "[1, 0][i]"}
      - run: test(out, b, a, c, other, one)
        expect: {out: 1, c: "[b[0], a[0]]"}
      - run: test(out, a, b, c, other, one)
        expect: {out: "[1, 0][i]"}
