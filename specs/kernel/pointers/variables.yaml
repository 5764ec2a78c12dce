description: >
  A local, private or constant variable is seen rightly through the other types that may alias it: an array as vectors,
  vectors as their lanes, a struct as its first member, and anything as bytes.
rule: [c:pointer-casting, c:aliasing-rules]
matrix:
  T: [uchar, short, int]
requires: device.endian_little
timeout: 5m
source: |
  #define ALIGNED __attribute__((aligned(64)))
  #define SIXTEEN 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16
  #define SHAPES(T, SPACE, NAME) \
    out[0] = ((SPACE T##2 *)NAME##_flat)[3 * one].y; \
    out[1] = ((SPACE T##4 *)NAME##_flat)[2].z; \
    out[2] = ((SPACE T##8 *)(NAME##_flat + 8))[one - 1].s5; \
    out[3] = (*(SPACE T##16 *)NAME##_flat).sc; \
    out[4] = ((SPACE T *)NAME##_quads)[6 * one]; \
    out[5] = ((SPACE T *)&NAME##_quads[2])[3]; \
    out[6] = ((SPACE T##2 *)NAME##_grid[one])[one].x; \
    out[7] = ((SPACE uchar *)NAME##_flat)[9 * one * sizeof(T)]; \
    out[8] = ((SPACE uchar *)NAME##_quads)[13 * sizeof(T)]; \
    out[9] = ((SPACE T *)&NAME##_wrapped)[3 * one]; \
    out[10] = ((SPACE uchar *)&NAME##_wrapped)[5 * one * sizeof(T)]; \
    out[11] = ((SPACE T *)&NAME##_triples[one])[2 * one]; \
    out += 12;
  // Each element is written through another type than its own.
  #define FILL(T, SPACE, NAME) \
    SPACE T NAME##_flat[16] ALIGNED, NAME##_grid[4][4] ALIGNED; \
    SPACE T##4 NAME##_quads[4]; \
    SPACE T##3 NAME##_triples[2]; \
    SPACE Wrapped_##T NAME##_wrapped; \
    for (int at = 0; at < 4 * one; at++) { \
      ((SPACE T##4 *)NAME##_flat)[at] = *(SPACE T##4 *)NAME##_grid[at] = vload4(at, x); \
    } \
    for (int at = 0; at < 16 * one; at++) ((SPACE T *)NAME##_quads)[at] = x[at]; \
    for (int at = 0; at < 6 * one; at++) ((SPACE T *)&NAME##_triples[at / 3])[at % 3] = x[at]; \
    for (int at = 0; at < 6 * one * sizeof(T); at++) \
      ((SPACE uchar *)&NAME##_wrapped)[at] = ((global const uchar *)x)[at];
  #define KERNEL(T) \
    typedef struct { struct { T part[6]; } inner; } Wrapped_##T; \
    constant T T##_flat[16] ALIGNED = {SIXTEEN}; \
    constant T T##_grid[4][4] ALIGNED = {{1, 2, 3, 4}, {5, 6, 7, 8}}; \
    constant T##4 T##_quads[4] = {(T##4)(1, 2, 3, 4), (T##4)(5, 6, 7, 8), (T##4)(9, 10, 11, 12), (T##4)(14)}; \
    constant T##3 T##_triples[2] = {(T##3)(1, 2, 3), (T##3)(4, 5, 6)}; \
    constant Wrapped_##T T##_wrapped = {{{1, 2, 3, 4, 5, 6}}}; \
    kernel void view_##T(global int *out, global const T *x, int one) { \
      FILL(T, local, near) FILL(T, private, mine) \
      SHAPES(T, local, near) SHAPES(T, private, mine) SHAPES(T, constant, T) \
    }
  KERNEL(uchar) KERNEL(short) KERNEL(int)
let:
  PICKED: [7, 10, 13, 12, 6, 11, 6, 9, 13, 3, 5, 5]
buffers:
  x: T[16] = random()
  out: int[3][12]
run: view_${T}(out, x, int(1))
cases:
  - name: most shapes
    expect:
      out[0..2]: if(j == 7 || j == 8 || j == 10, uchar(x[PICKED[j]]), x[PICKED[j]])
      out[2][0..11]: PICKED[j] + 1
  - name: constant three-lane vectors
    expect:
      out[2][11]: PICKED[11] + 1
