description: as_type keeps every bit when the number of lanes stays the same, or goes from four to three.
matrix:
  FROM: &types [char, uchar, short, ushort, half, int, uint, float, long, ulong, double]
  TO: *types
where: sizeof(FROM) == sizeof(TO) && FROM != TO
requires: has(FROM) && has(TO)
options: -I ..
source: |
  #include "widths.h"
  #define AS(N, unused) JOIN(as_, WIDE(${TO}, N))(GET(N, a))
  kernel void reinterpret(global ${TO} *out, global ${TO}3 *three, global const ${FROM} *a) {
    FILL(out, AS, )
    if (get_global_id(0) < get_global_size(0) / 4)
      three[get_global_id(0)] = as_${TO}3(GET(4, a));
  }
buffers:
  a: FROM[240] = edges(0)
  out: TO[6][240]
  three: vec(TO, 3)[60]
run: reinterpret(out, three, a)
global: 240
local: 1
expect:
  out: as_${TO}(a[j])
  three: as_${TO}(a[4 * i + lane])
