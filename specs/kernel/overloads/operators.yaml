description: Every operator is right for the integer types that the files in operators/ leave to their slow cases.
rule: c:operators
matrix:
  T, TRUTH:
    uchar: [uchar, char]
    short: [short, short]
    ushort: [ushort, short]
    uint: [uint, int]
    long: [long, long]
requires: has(T)
timeout: 5m
options: -I .. -I . -DT=${T} -DTRUTH=${TRUTH}
source: |
  #include "rows.h"
  #define SAFE(N, which) GET(N, safe + which * get_global_size(0))
  #define ALL(N, unused, y, z) \
    WIDE(T, N) left = GET(N, a), right = GET(N, b), changed = left; \
    global T *to = out; \
    global TRUTH *truth = truths; \
    NEXT(N, T, to, left + SAFE(N, 0)) NEXT(N, T, to, left - SAFE(N, 1)) NEXT(N, T, to, left * SAFE(N, 2)) \
    NEXT(N, T, to, left / SAFE(N, 3)) NEXT(N, T, to, left % SAFE(N, 3)) \
    NEXT(N, T, to, left / (T)-7) NEXT(N, T, to, left % (T)16) \
    NEXT(N, T, to, left & right) NEXT(N, T, to, left | right) NEXT(N, T, to, left ^ right) NEXT(N, T, to, ~left) \
    NEXT(N, T, to, left << right) NEXT(N, T, to, left >> right) \
    NEXT(N, T, to, left << FIRST(N, b)) NEXT(N, T, to, left >> FIRST(N, b)) \
    changed >>= 2; \
    NEXT(N, T, to, -changed) NEXT(N, T, to, changed++) NEXT(N, T, to, ++changed) \
    NEXT(N, T, to, changed--) NEXT(N, T, to, --changed) \
    NEXT(N, TRUTH, truth, left == right) NEXT(N, TRUTH, truth, left != right) NEXT(N, TRUTH, truth, left < right) \
    NEXT(N, TRUTH, truth, left <= right) NEXT(N, TRUTH, truth, left > right) NEXT(N, TRUTH, truth, left >= right) \
    NEXT(N, TRUTH, truth, left && right) NEXT(N, TRUTH, truth, left || right) NEXT(N, TRUTH, truth, !left)
  WIDE_KERNEL apply(global T *out, global TRUTH *truths, global const T *a, global const T *b, global const T *safe) {
    FOR_WIDTHS(ALL, , , )
  }
functions:
  # Two ushort scalars are promoted to int, where their product can overflow.
  fits(value): if(T.min < 0, value >= T.min && value <= T.max, T != ushort || value <= INT_MAX)
  count_of(value, row): value & (if(row == 0, max(T.bits, 32), T.bits) - 1)
  truth(holds, row): if(holds, if(row == 0, 1, -1), 0)
let:
  COUNT: 4128
  WIDTHS: [1, 2, 3, 4, 8, 16]
buffers:
  a: T[COUNT] = edges(0)
  b: T[COUNT] = edges(1)
  # Right operands with which a sum, a difference, a product and a quotient are defined.
  safe: >-
    T[4][COUNT] = if([fits(a[j] + b[j]), fits(a[j] - b[j]), fits(a[j] * b[j]),
    b[j] != 0 && (a[j] != T.min || b[j] != -1)][i], b[j], if(i < 2, 0, 1))
  out: T[20][6][COUNT]
  truths: TRUTH[9][6][COUNT]
run: apply(out, truths, a, b, safe)
global: COUNT
local: 1
expect:
  out[0]: T(a[k] + safe[0][k])
  out[1]: T(a[k] - safe[1][k])
  out[2]: T(a[k] * safe[2][k])
  out[3]: a[k] / safe[3][k]
  out[4]: a[k] % safe[3][k]
  out[5]: a[k] / T(-7)
  out[6]: a[k] % 16
  out[7]: a[k] & b[k]
  out[8]: a[k] | b[k]
  out[9]: a[k] ^ b[k]
  out[10]: T(-1 - a[k])
  out[11]: T(a[k] << count_of(b[k], j))
  out[12]: a[k] >> count_of(b[k], j)
  out[13]: T(a[k] << count_of(b[k - k % WIDTHS[j]], j))
  out[14]: a[k] >> count_of(b[k - k % WIDTHS[j]], j)
  out[15]: T(-(a[k] >> 2))
  out[16..20]: (a[k] >> 2) + if(i == 17 || i == 18, 2, 0)
  truths[0]: truth(a[k] == b[k], j)
  truths[1]: truth(a[k] != b[k], j)
  truths[2]: truth(a[k] < b[k], j)
  truths[3]: truth(a[k] <= b[k], j)
  truths[4]: truth(a[k] > b[k], j)
  truths[5]: truth(a[k] >= b[k], j)
  truths[6]: truth(a[k] != 0 && b[k] != 0, j)
  truths[7]: truth(a[k] != 0 || b[k] != 0, j)
  truths[8]: truth(a[k] == 0, j)
