description: >
  Assigning a struct copies all of its members and nothing beside them, whatever its size, from and to every address
  space, and also from one member to another.
rule: [c:operators-assignment, c:address-space-qualifiers]
matrix:
  MEMBERS, SIZE:
    one-int: ["int a;", 4]
    three-bytes: ["uchar a, b, c;", 3]
    seven-shorts: ["short a[7];", 14]
    mixed: ["uchar a, b; short c; uint d; uint2 e; struct { uchar4 f[3]; int g; } h;", 32]
    vectors: ["struct { int4 a; } b[2]; uint8 c;", 64]
    large: ["int a[32]; uint b;", 132]
timeout: 5m
source: |
  typedef struct { ${MEMBERS} } Item;
  typedef struct { Item items[2]; Item last; } Outer;
  __attribute__((noinline)) void assign(global Item *to, const private Item *from) { *to = *from; }
  kernel void copy(global Item *out, global const Item *x, constant Item *fixed, global Outer *outer, int one) {
    local Item near[4];
    Item mine[4], zero = {0};
    near[one] = x[0], near[0] = fixed[one];
    mine[one] = x[2], mine[0] = fixed[3];
    near[2] = mine[one], mine[2] = near[one];
    near[3 * one] = near[0], mine[3 * one] = mine[0];
    // The odd elements stay as they are.
    for (int at = 0; at < 4; at++) out[2 * at] = near[at * one], out[8 + 2 * at] = mine[at * one];
    out[16] = x[3 * one];
    out[18] = fixed[2];
    out[20] = zero;
    assign(out + 22, mine + one);
    out[24] = one ? x[1] : mine[0];
    outer->items[0] = outer->last;
    outer[one].last = outer->items[one];
    outer[one].items[one] = (Item){0};
  }
let:
  # Which element of x each even one gets, or -1 for zeros.
  ORIGIN: [1, 0, 2, 1, 3, 2, 0, 3, 3, 2, -1, 2, 1]
buffers:
  x: uchar[4][SIZE] = random()
  same: uchar[4][SIZE] = x
  out: uchar[26][SIZE] = random()
  outer: uchar[6][SIZE] = random()
run: copy(out, x, same, outer, int(1))
expect:
  out: if(i % 2 == 1, out[i][j], if(ORIGIN[i / 2] < 0, 0, x[ORIGIN[i / 2]][j]))
  outer: if(i == 4, 0, outer[[2, 1, 2, 3, 4, 1][i]][j])
