description: A store through a pointer that is chosen at run time changes that one variable, and later loads see it.
rule: [c:address-space-qualifiers, c:operators-indirection]
source: |
  // A function for each address space, and in it: a choice of scalars, of members, and buffers that change places.
  #define STORES(SPACE) \
    void in_##SPACE(global int *out, SPACE int *one, SPACE int *other, SPACE Pair *pair, SPACE int *rows, int id) { \
      *one = 1, *other = 2; \
      *(id & 1 ? one : other) += 10; \
      out[0] = *one, out[1] = *other; \
      pair->low = 3, pair->high = 4; \
      SPACE short *member = id & 2 ? &pair->low : &pair->high; \
      *member = -id; \
      out[2] = pair->low, out[3] = pair->high; \
      SPACE int *from = rows, *to = rows + 2; \
      rows[0] = 1, rows[1] = 2, rows[2] = rows[3] = 0; \
      for (int trip = 0; trip < id; trip++) { \
        to[0] = from[1], to[1] = from[0] + from[1]; \
        SPACE int *old = from; \
        from = to, to = old; \
      } \
      out[4] = from[0], out[5] = from[1], out[6] = from - rows; \
    }
  typedef struct { short low; char between; short high; } Pair;
  STORES(global) STORES(local) STORES(private)
  kernel void store(global int *out, global int *far, global Pair *pairs, local int *argument) {
    int id = get_global_id(0), one, other, rows[4];
    Pair pair;
    local int near, near_rows[4];
    local Pair near_pair;
    out += 21 * id, far += 6 * id;
    in_global(out, far, far + 1, pairs + id, far + 2, id);
    in_local(out + 7, &near, argument, &near_pair, near_rows, id);
    in_private(out + 14, &one, &other, &pair, rows, id);
  }
let:
  FIBONACCI: int[10] = if(i < 2, i + 1, FIBONACCI[i - 1] + FIBONACCI[i - 2])
buffers:
  out: int[8][3][7]
  far: int[8][6]
  pairs: short[8][3]
run: store(out, far, pairs, local(int[1]))
global: 8
local: 1
expect:
  out: >-
    [1 + 10 * (i % 2), 12 - 10 * (i % 2), if((i & 2) != 0, -i, 3), if((i & 2) != 0, 4, -i),
    FIBONACCI[i], FIBONACCI[i + 1], 2 * (i % 2)][k]
