description: The integer instructions of OpenCL.std, whose prefix says whether the operands have a sign.
import: ../lib/operands.yaml
rule: [env:_extended_instruction_sets, "${STD}"]
cases:
  - &types
    name: of any width
    matrix: {V: [uint, uchar4]}
    texts:
      results: |
        OpExtInst %${V} %std s_abs %a
        OpExtInst %${V} %std u_abs %a
        OpExtInst %${V} %std s_abs_diff %a %b
        OpExtInst %${V} %std u_abs_diff %a %b
        OpExtInst %${V} %std s_add_sat %a %b
        OpExtInst %${V} %std u_add_sat %a %b
        OpExtInst %${V} %std s_sub_sat %a %b
        OpExtInst %${V} %std u_sub_sat %a %b
        OpExtInst %${V} %std s_hadd %a %b
        OpExtInst %${V} %std u_hadd %a %b
        OpExtInst %${V} %std s_rhadd %a %b
        OpExtInst %${V} %std u_rhadd %a %b
        OpExtInst %${V} %std s_max %a %b
        OpExtInst %${V} %std u_max %a %b
        OpExtInst %${V} %std s_min %a %b
        OpExtInst %${V} %std u_min %a %b
        OpExtInst %${V} %std s_mul_hi %a %b
        OpExtInst %${V} %std u_mul_hi %a %b
        OpExtInst %${V} %std s_mad_hi %a %b %c
        OpExtInst %${V} %std u_mad_hi %a %b %c
        OpExtInst %${V} %std clz %a
        OpExtInst %${V} %std ctz %a
        OpExtInst %${V} %std popcount %a
        OpExtInst %${V} %std rotate %a %b
        OpExtInst %${V} %std bitselect %a %b %c
        OpExtInst %${V} %std select %a %b %c
        OpExtInst %${V} %std s_clamp %c %least %greatest
        OpExtInst %${V} %std u_clamp %c %lowest %highest
      body: |
        %below = OpULessThan %${B} %a %b
        %less = OpSLessThan %${B} %a %b
        %lowest = OpSelect %${V} %below %a %b
        %highest = OpSelect %${V} %below %b %a
        %least = OpSelect %${V} %less %a %b
        %greatest = OpSelect %${V} %less %b %a
    buffers:
      c: V[COUNT] = if(i % 5 == 0, 0, random())
    expect:
      out[row("s_abs")]: abs(S(a[j]))
      out[row("u_abs")]: abs(a[j])
      out[row("s_abs_diff")]: T(abs_diff(S(a[j]), S(b[j])))
      out[row("u_abs_diff")]: abs_diff(a[j], b[j])
      out[row("s_add_sat")]: T(add_sat(S(a[j]), S(b[j])))
      out[row("u_add_sat")]: add_sat(a[j], b[j])
      out[row("s_sub_sat")]: T(sub_sat(S(a[j]), S(b[j])))
      out[row("u_sub_sat")]: sub_sat(a[j], b[j])
      out[row("s_hadd")]: T(hadd(S(a[j]), S(b[j])))
      out[row("u_hadd")]: hadd(a[j], b[j])
      out[row("s_rhadd")]: T(rhadd(S(a[j]), S(b[j])))
      out[row("u_rhadd")]: rhadd(a[j], b[j])
      out[row("s_max")]: T(max(S(a[j]), S(b[j])))
      out[row("u_max")]: max(a[j], b[j])
      out[row("s_min")]: T(min(S(a[j]), S(b[j])))
      out[row("u_min")]: min(a[j], b[j])
      out[row("s_mul_hi")]: T(mul_hi(S(a[j]), S(b[j])))
      out[row("u_mul_hi")]: mul_hi(a[j], b[j])
      out[row("s_mad_hi")]: T(mad_hi(S(a[j]), S(b[j]), S(c[j])))
      out[row("u_mad_hi")]: mad_hi(a[j], b[j], c[j])
      out[row("clz")]: clz(a[j])
      out[row("ctz")]: ctz(a[j])
      out[row("popcount")]: popcount(a[j])
      out[row("rotate")]: rotate(a[j], b[j])
      out[row("bitselect")]: bitselect(a[j], b[j], c[j])
      out[row("select")]: if(if(V.lanes == 1, c[j] != 0, S(c[j]) < 0), b[j], a[j])
      out[row("s_clamp")]: T(clamp(S(c[j]), min(S(a[j]), S(b[j])), max(S(a[j]), S(b[j]))))
      out[row("u_clamp")]: clamp(c[j], min(a[j], b[j]), max(a[j], b[j]))
  - {<<: *types, name: of other widths, tags: [slow], matrix: {V: [ushort, ulong2]}}

  - name: saturated products
    matrix: {V: [ushort]}
    texts:
      results: |
        OpExtInst %${V} %std s_mad_sat %a %b %c
        OpExtInst %${V} %std u_mad_sat %a %b %c
    buffers:
      a: V[COUNT] = T(int(random(-300, 300)))
      b: V[COUNT] = T(int(random(-300, 300)))
    expect:
      out[row("s_mad_sat")]: T(mad_sat(S(a[j]), S(b[j]), S(c[j])))
      out[row("u_mad_sat")]: mad_sat(a[j], b[j], c[j])

  - name: of 24 bits, and joined
    matrix: {V: [uint]}
    texts:
      body: |
        %x = OpShiftRightLogical %uint %a %u8
        %y = OpShiftRightLogical %uint %b %u8
        %signed_x = OpShiftRightArithmetic %uint %a %u8
        %signed_y = OpShiftRightArithmetic %uint %b %u8
        %high = OpUConvert %ushort %a
        %low = OpUConvert %ushort %b
      results: |
        OpExtInst %uint %std u_mul24 %x %y
        OpExtInst %uint %std u_mad24 %x %y %c
        OpExtInst %uint %std s_mul24 %signed_x %signed_y
        OpExtInst %uint %std s_mad24 %signed_x %signed_y %c
        OpExtInst %uint %std u_upsample %high %low
        OpExtInst %uint %std s_upsample %high %low
    buffers:
      # No signed product overflows.
      a: uint[COUNT] = random()
      b: uint[COUNT] = uint(int(random(-30000, 30000)))
      c: uint[COUNT] = random(0, 9999)
    expect:
      out[row("u_mul24")]: uint((a[j] >> 8) * (b[j] >> 8))
      out[row("u_mad24")]: uint((a[j] >> 8) * (b[j] >> 8) + c[j])
      out[row("s_mul24")]: uint((int(a[j]) >> 8) * (int(b[j]) >> 8))
      out[row("s_mad24")]: uint((int(a[j]) >> 8) * (int(b[j]) >> 8) + c[j])
      out[row("u_upsample")]: upsample(ushort(a[j]), ushort(b[j]))
      out[row("s_upsample")]: upsample(ushort(a[j]), ushort(b[j]))
