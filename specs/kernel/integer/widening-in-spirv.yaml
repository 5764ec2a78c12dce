description: >
  From a SPIR-V module, upsample and the other integer functions whose result has another type than their operands work
  at every width. Such a module has no signed types, so a driver must choose the overload itself.
rule: [c:integer-functions, env:_extended_instruction_sets]
matrix:
  T, WIDER: [[char, short], [short, int], [int, long]]
requires: has(WIDER)
via: spirv
options: -I .. -I ../overloads
source: |
  #include "rows.h"
  #define ALL(N, x, y, z) \
    WIDE(${T}, N) left = GET(N, a), right = GET(N, b); \
    WIDE(u${T}, N) high = SPELL(as_, u${T}, N, )(left), low = SPELL(as_, u${T}, N, )(right); \
    global ${WIDER} *wide = joined; \
    global u${T} *narrow = sizes; \
    NEXT(N, ${WIDER}, wide, upsample(left, low)) \
    NEXT(N, ${WIDER}, wide, SPELL(as_, ${WIDER}, N, )(upsample(high, low))) \
    NEXT(N, u${T}, narrow, abs(left)) NEXT(N, u${T}, narrow, abs_diff(left, right)) \
    NEXT(N, u${T}, narrow, abs_diff(high, low))
  WIDE_KERNEL widen(global ${WIDER} *joined, global u${T} *sizes, global const ${T} *a, global const ${T} *b) {
    FOR_WIDTHS(ALL, , , )
  }
buffers:
  # Each magnitude and signed difference fits the signed type too.
  a: T[96] = random(T.min / 2 + 1, T.max / 2)
  b: T[96] = random(T.min / 2 + 1, T.max / 2)
  joined: WIDER[2][6][96]
  sizes: T.unsigned[3][6][96]
run: widen(joined, sizes, a, b)
global: 96
local: 1
expect:
  joined: upsample(a[k], as_u${T}(b[k]))
  sizes: "[abs(a[k]), abs_diff(a[k], b[k]), abs_diff(as_u${T}(a[k]), as_u${T}(b[k]))][i]"
