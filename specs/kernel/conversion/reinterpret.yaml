description: as_type keeps every bit when the number of lanes stays the same, or goes from four to three.
rule: c:reinterpreting-types-using-as_type-and-as_typen
requires: [opencl >= 1.1, has(FROM) && has(TO)]
options: -I ..
source: |
  #include "widths.h"
  #define AS(N, unused) JOIN(as_, WIDE(${TO}, N))(GET(N, a))
  WIDE_KERNEL reinterpret(global ${TO} *out, global ${TO}3 *three, global const ${FROM} *a) {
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
cases:
  - name: to each type
    matrix:
      FROM, TO:
        - [char, uchar]
        - [uchar, char]
        - [short, ushort]
        - [ushort, short]
        - [ushort, half]
        - [int, uint]
        - [uint, float]
        - [float, int]
        - [long, ulong]
        - [ulong, double]
        - [double, long]

  - name: every pair
    tags: [slow]
    matrix:
      FROM: &types [char, uchar, short, ushort, half, int, uint, float, long, ulong, double]
      TO: *types
    where: sizeof(FROM) == sizeof(TO) && FROM != TO
