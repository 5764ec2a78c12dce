description: The non-uniform instructions of SPIR-V 1.3, in sub-groups whose work-items are all active.
import: lib/group.yaml
let: {SCOPE: '"Subgroup"'}
texts: {version: "1.3"}
functions:
  member(at, n): if(n >= 0 && n < size(at), x(at, n), _)
  # A ballot in which the members from `from` up to `to` vote. A group has at most 20, so one word holds it.
  span(from, to): (1 << to) - (1 << from)
cases:
  - name: votes
    rule: [cl_khr_subgroup_non_uniform_vote, "${SPIRV}#OpGroupNonUniformElect"]
    requires: has("cl_khr_subgroup_non_uniform_vote")
    texts:
      capabilities: OpCapability GroupNonUniformVote
      operands: |
        %next = OpIAdd %uint %me %u1
        %is_last = OpIEqual %bool %next %size
        %not_last = OpLogicalNot %bool %is_last
        %always = OpULessThan %bool %me %size
        %never = OpLogicalNot %bool %always
      results: |
        OpGroupNonUniformElect %bool %scope
        OpGroupNonUniformAll %bool %scope %always
        OpGroupNonUniformAll %bool %scope %not_last
        OpGroupNonUniformAny %bool %scope %is_last
        OpGroupNonUniformAny %bool %scope %never
        OpGroupNonUniformAllEqual %bool %scope %which
        OpGroupNonUniformAllEqual %bool %scope %me
    expect:
      out[row("OpGroupNonUniformElect")]: me(j) == 0
      out[row("always")]: 1
      out[row("not_last")]: 0
      out[row("is_last")]: 1
      out[row("never")]: 0
      out[row("which")]: 1
      out[row("me")]: size(j) == 1

  - name: ballots
    rule: [cl_khr_subgroup_ballot, "${SPIRV}#OpGroupNonUniformBallot"]
    texts:
      capabilities: OpCapability GroupNonUniformBallot
      operands: |
        %low = OpBitwiseAnd %uint %x %u1
        %odd = OpIEqual %bool %low %u1
        %ballot = OpGroupNonUniformBallot %uint4 %scope %odd
      results: |
        ${join(["OpGroupNonUniformBallotBitCount %uint %scope ${way} %ballot" for way in WAYS], "\n")}
        OpCompositeExtract %uint %ballot 0
        OpGroupNonUniformInverseBallot %bool %scope %ballot
        OpGroupNonUniformBallotBitExtract %bool %scope %ballot %u0
        OpGroupNonUniformBallotFindLSB %uint %scope %ballot
        OpGroupNonUniformBallotFindMSB %uint %scope %ballot
        OpGroupNonUniformBroadcast %uint %scope %x %u1
        OpGroupNonUniformBroadcastFirst %uint %scope %x
    functions:
      ballot(at): uint(sum((x(at, n) % 2) << n for n in 0..size(at)))
    expect:
      out[0..3]: with_bit(0, 1, i, j)
      out[row("OpCompositeExtract")]: ballot(j)
      out[row("OpGroupNonUniformInverseBallot")]: x(j, me(j)) % 2
      out[row("OpGroupNonUniformBallotBitExtract")]: x(j, 0) % 2
      out[row("OpGroupNonUniformBallotFindLSB")]: if(ballot(j) == 0, _, ctz(ballot(j)))
      out[row("OpGroupNonUniformBallotFindMSB")]: if(ballot(j) == 0, _, 31 - clz(ballot(j)))
      out[row("OpGroupNonUniformBroadcast")]: member(j, 1)
      out[row("OpGroupNonUniformBroadcastFirst")]: x(j, 0)

  - name: masks
    description: Only the bits of work-items that exist are judged.
    rule: [cl_khr_subgroup_ballot, env:_built_in_variables]
    let:
      MASKS: '["SubgroupEqMask", "SubgroupGeMask", "SubgroupGtMask", "SubgroupLeMask", "SubgroupLtMask"]'
    functions:
      each(before, between, after): join(["${before}${mask}${between}${mask}${after}" for mask in MASKS], "\n")
    texts:
      capabilities: OpCapability GroupNonUniformBallot
      masks: ${join(["%${mask}" for mask in MASKS], " ")}
      mask_decorations: ${each("OpDecorate %", " BuiltIn ", "")}
      constants: |
        %input_uint4 = OpTypePointer Input %uint4
        ${join(["%${mask} = OpVariable %input_uint4 Input" for mask in MASKS], "\n")}
      operands: |
        %beyond = OpShiftLeftLogical %uint %u1 %size
        %existing = OpISub %uint %beyond %u1
        ${each("%all_", " = OpLoad %uint4 %", "")}
        ${each("%low_", " = OpCompositeExtract %uint %all_", " 0")}
      results: ${join(["OpBitwiseAnd %uint %existing %low_${mask}" for mask in MASKS], "\n")}
    expect:
      out[row("low_SubgroupEqMask")]: 1 << me(j)
      out[row("low_SubgroupGeMask")]: span(me(j), size(j))
      out[row("low_SubgroupGtMask")]: span(me(j) + 1, size(j))
      out[row("low_SubgroupLeMask")]: span(0, me(j) + 1)
      out[row("low_SubgroupLtMask")]: span(0, me(j))

  - name: shuffles
    rule: [cl_khr_subgroup_shuffle, env:required-capabilities-1.3, "${SPIRV}#OpGroupNonUniformShuffle"]
    texts:
      capabilities: OpCapability GroupNonUniformShuffle
      operands: |
        %ahead = OpIAdd %uint %me %u3
        %other = OpUMod %uint %ahead %size
      results: |
        OpGroupNonUniformShuffle %uint %scope %x %other
        OpGroupNonUniformShuffleXor %uint %scope %x %u3
    expect:
      out[row("OpGroupNonUniformShuffle")]: x(j, (me(j) + 3) % size(j))
      out[row("OpGroupNonUniformShuffleXor")]: member(j, me(j) ^ 3)

  - name: relative shuffles
    rule: [cl_khr_subgroup_shuffle_relative, env:required-capabilities-1.3, "${SPIRV}#OpGroupNonUniformShuffleUp"]
    texts:
      capabilities: OpCapability GroupNonUniformShuffleRelative
      results: |
        OpGroupNonUniformShuffleUp %uint %scope %x %u1
        OpGroupNonUniformShuffleDown %uint %scope %x %u2
    expect:
      out[row("OpGroupNonUniformShuffleUp")]: member(j, me(j) - 1)
      out[row("OpGroupNonUniformShuffleDown")]: member(j, me(j) + 2)

  - name: rotation
    rule: [cl_khr_subgroup_rotate, env:required-capabilities-extensions]
    texts:
      capabilities: OpCapability GroupNonUniformRotateKHR OpExtension "SPV_KHR_subgroup_rotate"
      results: |
        OpGroupNonUniformRotateKHR %uint %scope %x %u3
        OpGroupNonUniformRotateKHR %uint %scope %x %u1 %u2
    expect:
      out[0]: if(popcount(max_size(j)) == 1, member(j, (me(j) + 3) % max_size(j)), _)
      out[1]: member(j, me(j) ^ 1)

  - name: integer arithmetic
    rule: [cl_khr_subgroup_non_uniform_arithmetic, "${SPIRV}#OpGroupNonUniformIAdd"]
    texts:
      capabilities: OpCapability GroupNonUniformArithmetic
      operands: |
        %low = OpBitwiseAnd %uint %x %u1
        %odd = OpIEqual %bool %low %u1
        %factor = OpIAdd %uint %low %u1
      results: |
        ${join([ways("OpGroupNonUniform${op}", uint, "%x") for op in ["IAdd", "UMin", "SMin", "UMax", "SMax"]], "\n")}
        ${ways("OpGroupNonUniformIMul", uint, "%factor")}
        ${join([ways("OpGroupNonUniformBitwise${op}", uint, "%x") for op in ["And", "Or", "Xor"]], "\n")}
        ${join([ways("OpGroupNonUniformLogical${op}", "bool", "%odd") for op in ["And", "Or", "Xor"]], "\n")}
    expect:
      out[0..3]: uint(sum(term(n, i, j, 0) for n in 0..GROUP))
      out[3..6]: min(term(n, i, j, UINT_MAX) for n in 0..GROUP)
      out[6..9]: uint(min(int(term(n, i, j, INT_MAX)) for n in 0..GROUP))
      out[9..12]: max(term(n, i, j, 0) for n in 0..GROUP)
      out[12..15]: uint(max(int(term(n, i, j, INT_MIN)) for n in 0..GROUP))
      out[15..18]: 1 << with_bit(0, 1, i, j)
      out[18..21]: sum(if(with_bit(bit, 0, i, j) == 0, 1 << bit, 0) for bit in 0..32)
      out[21..24]: sum(if(with_bit(bit, 1, i, j) > 0, 1 << bit, 0) for bit in 0..32)
      out[24..27]: sum((with_bit(bit, 1, i, j) % 2) << bit for bit in 0..32)
      out[27..30]: with_bit(0, 0, i, j) == 0
      out[30..33]: with_bit(0, 1, i, j) > 0
      out[33..36]: with_bit(0, 1, i, j) % 2

  - name: floating arithmetic
    rule: [cl_khr_subgroup_non_uniform_arithmetic, "${SPIRV}#OpGroupNonUniformFAdd"]
    requires: (device.single_fp_config & CL_FP_INF_NAN) != 0
    let: {IN: float}
    texts:
      capabilities: OpCapability GroupNonUniformArithmetic
      results: |
        ${join([ways("OpGroupNonUniform${op}", float, "%x") for op in ["FAdd", "FMin", "FMax", "FMul"]], "\n")}
    buffers:
      a: float[COUNT] = ldexp(1.0, int(random(-4, 4)))
    expect:
      out[0..3]: sum(term(n, i, j, 0) for n in 0..GROUP) within 0 ulp
      out[3..6]: min(term(n, i, j, inf) for n in 0..GROUP)
      out[6..9]: max(term(n, i, j, -inf) for n in 0..GROUP)
      out[9..12]: ldexp(1.0, sum(ilogb(float(term(n, i, j, 1))) for n in 0..GROUP))

  - name: clusters
    rule: [cl_khr_subgroup_clustered_reduce, "${SPIRV}#OpGroupNonUniformIAdd"]
    texts:
      capabilities: OpCapability GroupNonUniformClustered
      results: |
        OpGroupNonUniformIAdd %uint %scope ClusteredReduce %x %u2
        OpGroupNonUniformSMin %uint %scope ClusteredReduce %x %u4
    functions:
      cluster(at, width): (me(at) - me(at) % width)..min(size(at), me(at) - me(at) % width + width)
    expect:
      out[row("OpGroupNonUniformIAdd")]: if(max_size(j) < 2, _, uint(sum(x(j, n) for n in cluster(j, 2))))
      out[row("OpGroupNonUniformSMin")]: if(max_size(j) < 4, _, uint(min(int(x(j, n)) for n in cluster(j, 4))))
