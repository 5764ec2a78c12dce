description: Votes, broadcasts, reductions and scans of a whole work-group or sub-group.
import: lib/group.yaml
matrix:
  SCOPE: [Workgroup, Subgroup]
texts:
  capabilities: OpCapability Groups
cases:
  - &integers
    name: integers
    rule: [env:validation-rules, "${SPIRV}#OpGroupIAdd", "${SPIRV}#OpGroupAll", "${SPIRV}#OpGroupBroadcast"]
    texts:
      operands: |
        %last = OpISub %uint %size %u1
        %wide_last = OpUConvert %ulong %last
        %is_last = OpIEqual %bool %me %last
        %not_last = OpLogicalNot %bool %is_last
        %always = OpULessThan %bool %me %size
        %never = OpLogicalNot %bool %always
      results: |
        ${join([ways("OpGroup${op}", IN, "%x") for op in ["IAdd", "UMin", "SMin", "UMax", "SMax"]], "\n")}
        OpGroupBroadcast %${IN} %scope %x ${if(BY_SUB_GROUP, "%last", "%wide_last")}
        OpGroupAll %bool %scope %always
        OpGroupAll %bool %scope %not_last
        OpGroupAny %bool %scope %is_last
        OpGroupAny %bool %scope %never
    expect:
      out[0..3]: IN(sum(term(n, i, j, 0) for n in 0..GROUP))
      out[3..6]: min(term(n, i, j, IN.max) for n in 0..GROUP)
      out[6..9]: IN(min(IN.signed(term(n, i, j, IN.signed.max)) for n in 0..GROUP))
      out[9..12]: max(term(n, i, j, 0) for n in 0..GROUP)
      out[12..15]: IN(max(IN.signed(term(n, i, j, IN.signed.min)) for n in 0..GROUP))
      out[row("OpGroupBroadcast")]: x(j, size(j) - 1)
      out[row("always")]: 1
      out[row("not_last")]: 0
      out[row("is_last")]: 1
      out[row("never")]: 0
  - {<<: *integers, name: long integers, tags: [slow], let: {IN: ulong}}

  - &reals
    name: reals
    rule: [env:validation-rules, "${SPIRV}#OpGroupFAdd"]
    requires: (device.single_fp_config & CL_FP_INF_NAN) != 0
    let: {IN: float}
    texts:
      results: ${join([ways("OpGroup${op}", IN, "%x") for op in ["FAdd", "FMin", "FMax"]], "\n")}
    buffers:
      a: IN[COUNT] = int(random(-99, 99)) + 0.5
    expect:
      out[0..3]: sum(term(n, i, j, 0) for n in 0..GROUP) within 0 ulp
      out[3..6]: min(term(n, i, j, inf) for n in 0..GROUP)
      out[6..9]: max(term(n, i, j, -inf) for n in 0..GROUP)
  - {<<: *reals, name: doubles, tags: [slow], let: {IN: double}}

  - name: products, bits and logic
    rule: [cl_khr_work_group_uniform_arithmetic, env:opencl_extensions]
    where: '"${SCOPE}" == "Workgroup"'
    texts:
      capabilities: |
        OpCapability Groups
        OpCapability GroupUniformArithmeticKHR
        OpExtension "SPV_KHR_uniform_group_instructions"
      operands: |
        %low = OpBitwiseAnd %uint %x %u1
        %odd = OpIEqual %bool %low %u1
        %factor = OpIAdd %uint %low %u1
        %real_factor = OpConvertUToF %float %factor
        %real_product = OpGroupFMulKHR %float %scope Reduce %real_factor
      results: |
        ${ways("OpGroupIMulKHR", uint, "%factor")}
        ${join([ways("OpGroupBitwise${op}KHR", uint, "%x") for op in ["And", "Or", "Xor"]], "\n")}
        ${join([ways("OpGroupLogical${op}KHR", "bool", "%odd") for op in ["And", "Or", "Xor"]], "\n")}
        OpConvertFToU %uint %real_product
    expect:
      out[0..3]: 1 << with_bit(0, 1, i, j)
      out[3..6]: sum(if(with_bit(bit, 0, i, j) == 0, 1 << bit, 0) for bit in 0..32)
      out[6..9]: sum(if(with_bit(bit, 1, i, j) > 0, 1 << bit, 0) for bit in 0..32)
      out[9..12]: sum((with_bit(bit, 1, i, j) % 2) << bit for bit in 0..32)
      out[12..15]: with_bit(0, 0, i, j) == 0
      out[15..18]: with_bit(0, 1, i, j) > 0
      out[18..21]: with_bit(0, 1, i, j) % 2
      out[row("real_product")]: 1 << with_bit(0, 1, 0, j)
