description: vloadn and vstoren reach each address space through a generic pointer, for every type and width.
import: spaces.yaml
rule: [c:the-generic-address-space, c:vector-data-load-and-store-functions]
matrix:
  T: [char, uchar, short, ushort, int, uint, long, ulong, half, float, double]
requires: has(T)
source: |
  ${prelude}
  #ifdef cl_khr_fp16
  #pragma OPENCL EXTENSION cl_khr_fp16 : enable
  #endif
  typedef struct { ${T} row[20]; } Row;
  // The vector goes to the second element, comes back, and is stored beside those of the other widths.
  #define WIDTH(N, AT) \
    vstore##N(vload##N(0, x + AT), 0, chosen->row + 1); \
    vstore##N(vload##N(0, (const ${T} *)chosen->row + 1), 0, out + AT);
  kernel void move(global ${T} *out, global const ${T} *x, global int16 *room) {
    CHOOSE(Row)
    out += 34 * id;
    WIDTH(16, 0) WIDTH(8, 16) WIDTH(4, 24) WIDTH(3, 28) WIDTH(2, 31)
    out[33] = NAMED(row[4]);
  }
buffers:
  x: T[33] = random(1, 100)
  out: T[6][34]
run: move(out, x, room)
global: 6
local: 1
expect:
  out: x[if(j < 33, j, 27)]
