description: Arrays of arrays, of structs and of unions in a struct are aligned as their elements, not as their size.
rule: c:alignment-of-types
source: |
  typedef struct { char a; short b; } Small;
  typedef union { char bytes[5]; short half_word; } Odd;
  typedef struct {
    char first;
    short grid[2][3];
    char second;
    Small smalls[3];
    Odd odds[2];
    char third;
    char3 triples[2];
    struct { char a[3]; } texts[3];
    int last;
  } Shapes;
  #define MEMBERS(s) \
    s.first, s.grid[one][2 * one], s.second, s.smalls[2 * one].b, s.odds[one].bytes[4], s.triples[one].z, \
    s.texts[2 * one].a[one], s.last
  #define READ(s) vstore8((int8)(MEMBERS(s)), 0, out); out += 8;
  kernel void pick(global int *out, global const Shapes *far, constant Shapes *fixed, Shapes given, int one) {
    local Shapes near[2];
    Shapes mine[2];
    near[one] = mine[one] = far[one];
    READ(far[one]) READ(fixed[one]) READ(near[one]) READ(mine[one]) READ(given)
  }
types:
  Small: struct { char a; short b; }
  Shapes: >-
    struct { char first; short grid[6]; char second; Small smalls[3]; char odds[12]; char third; char3 triples[2];
    char texts[9]; int last; }
functions:
  members(s): "[s.first, s.grid[5], s.second, s.smalls[2].b, s.odds[10], s.triples[1].z, s.texts[7], s.last]"
buffers:
  x: Shapes[2] = random()
  same: Shapes[2] = x
  out: int[5][8]
run: pick(out, x, same, x[1], int(1))
expect:
  out: members(x[1])[j]
