description: shuffle and shuffle2 pick the right lanes for every type, and for every pair of widths.
rule: c:miscellaneous-vector-functions
matrix:
  T: [char, uchar, short, ushort, uint, long, ulong, half, float, double]
requires: [opencl >= 1.1, has(T)]
timeout: 5m
options: -I .. -DT=${T} -DMASK=${MASK}
source: |
  #include "widths.h"
  // A row has the results of 16, 8, 4 and 2 lanes side by side, so each of them is aligned.
  #define PICK(FROM, TO, AT) { \
      WIDE(MASK, TO) lanes = *(global const WIDE(MASK, TO) *)(mask + AT); \
      global const WIDE(T, FROM) *pair = (global const WIDE(T, FROM) *)x; \
      *(global WIDE(T, TO) *)(out + AT) = shuffle(pair[0], lanes); \
      *(global WIDE(T, TO) *)(out + 32 + AT) = shuffle2(pair[0], pair[1], lanes); \
    }
  #define PICKS(FROM) PICK(FROM, 16, 0) PICK(FROM, 8, 16) PICK(FROM, 4, 24) PICK(FROM, 2, 28) out += 64;
  WIDE_KERNEL pick(global T *out, global const T *x, global const MASK *mask) {
    out += 256 * get_global_id(0);
    mask += 32 * get_global_id(0);
    PICKS(2) PICKS(4) PICKS(8) PICKS(16)
  }
let:
  MASK: if(T.bits == 8, uchar, if(T.bits == 16, ushort, if(T.bits == 32, uint, ulong)))
  # How many lanes there are to pick from in each row.
  LANES: [2, 4, 4, 8, 8, 16, 16, 32]
buffers:
  x: T[32] = random()
  mask: MASK[32][32] = random()
  out: T[32][8][32] = 1
run: pick(out, x, mask)
global: 32
local: 1
expect:
  out: if(k < 30, x[mask[i][k] % LANES[j]], 1)
