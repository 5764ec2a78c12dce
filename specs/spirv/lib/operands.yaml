library: true
description: Operands of the type V, which a matrix gives. Those in a and b meet in every pair of special values.
import: kernel.yaml
let:
  IN: V
  T: V.scalar
  # SPIR-V's integers have no sign. S(x) is what a signed instruction sees in x.
  S: T.signed
  COUNT: (4096 + V.lanes - 1) / V.lanes
  LANES: if(V.lanes == 1, "", "${V.lanes}")
  B: '"bool${LANES}"'
buffers:
  a: V[COUNT] = edges(0)
  b: V[COUNT] = edges(1)
