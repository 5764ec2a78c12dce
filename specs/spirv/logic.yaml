description: Instructions on Booleans and their vectors, and choosing by them.
import: lib/operands.yaml
let: {COUNT: 64}
texts:
  body: |
    %p = OpIEqual %${B} %a %one
    %q = OpIEqual %${B} %b %one
buffers:
  a: V[COUNT] = random(0, 1)
  b: V[COUNT] = random(0, 1)
cases:
  - name: operators
    rule: ["${SPIRV}#OpLogicalEqual", "${SPIRV}#OpSelect"]
    matrix: {V: [uint, uchar8]}
    texts:
      results: |
        OpLogicalNot %${B} %p
        OpLogicalAnd %${B} %p %q
        OpLogicalOr %${B} %p %q
        OpLogicalEqual %${B} %p %q
        OpLogicalNotEqual %${B} %p %q
        OpSelect %${V} %p %c %b
    expect:
      out[row("OpLogicalNot")]: 1 - a[j]
      out[row("OpLogicalAnd")]: a[j] & b[j]
      out[row("OpLogicalOr")]: a[j] | b[j]
      out[row("OpLogicalEqual")]: a[j] == b[j]
      out[row("OpLogicalNotEqual")]: a[j] != b[j]
      out[row("OpSelect")]: if(a[j] == 1, c[j], b[j])

  - name: any and all lanes
    rule: ["${SPIRV}#OpAny", "${SPIRV}#OpAll"]
    matrix: {V: [uint3, uchar16]}
    let: {OUT: uint}
    texts:
      globals: "%none = OpConstantNull %${V}"
      body: "%p = OpINotEqual %${B} %a %none"
      results: |
        OpAny %bool %p
        OpAll %bool %p
    buffers:
      # One lane differs from the rest, or none does.
      a: V[COUNT] = (lane == i / 2) != (i % 2 == 1)
    expect:
      out[row("OpAny")]: j % 2 == 1 || j / 2 < V.lanes
      out[row("OpAll")]: j % 2 == 1 && j / 2 >= V.lanes
