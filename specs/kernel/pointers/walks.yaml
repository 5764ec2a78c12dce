description: >
  A pointer that loops carry from trip to trip reaches the right elements: through nested loops that may take no trip,
  with steps and loads of different types, and from one scalar variable to another.
rule: [c:pointer-casting, c:operators-indirection]
requires: opencl >= 1.1
source: |
  #define WALKS(SPACE) \
    void walk_##SPACE(global int *out, SPACE const int4 *quads, SPACE const half *halves, int rows, int columns) { \
      int total = 0; \
      SPACE const int4 *quad = quads + 1; \
      for (int row = 0; row < rows; row++) { \
        for (int column = 0; column < columns; column++, quad++) total += ((SPACE const int2 *)quad)[1].y; \
        if (row & 1) quad = (SPACE const int4 *)((SPACE const uchar *)quad + 16); \
      } \
      out[0] = total, out[1] = quad - quads; \
      total = 0; \
      SPACE const uchar *byte = (SPACE const uchar *)quads; \
      for (int row = 0; row < rows; row++, byte += 4) \
        for (int column = 0; column < columns; column++, byte += 8) total += *(SPACE const int *)byte; \
      out[2] = total; \
      out[3] = vloada_half8(0, halves).s7 + vloada_half4(0, halves).y + vloada_half2(0, halves).x; \
      float sum = 0; \
      for (int row = 0; row < rows; row++) \
        for (int column = 0; column < columns; column++, halves += 4) sum += vloada_half4(0, halves).w; \
      out[4] = sum; \
    }
  WALKS(global) WALKS(constant) WALKS(local) WALKS(private)

  // The pointer starts at a variable that is no array, and only the loop moves it on.
  #define HOP(SPACE, start, then) { \
      start = 1, then = 100; \
      SPACE int *at = &start; \
      for (int trip = 0; trip < rows; trip++) { *at += columns; if (*at > 3) at = &then; } \
      *hops++ = (int3)(start, then, *at); \
    }
  kernel void walk(global int *out, global int3 *hops, global const int4 *quads, constant int4 *fixed_quads,
                   global const half *halves, constant half *fixed_halves) {
    int id = get_global_id(0), rows = id / 4, columns = id % 4, mine, my_other;
    local int near, near_other;
    local int4 near_quads[12];
    local ushort8 near_halves[5];
    int4 my_quads[12];
    ushort8 my_halves[5];
    for (int at = 0; at < 12; at++) near_quads[at] = my_quads[at] = quads[at];
    for (int at = 0; at < 80; at++)
      ((local uchar *)near_halves)[at] = ((private uchar *)my_halves)[at] = ((global const uchar *)halves)[at];
    out += 20 * id, hops += 2 * id;
    walk_global(out, quads, halves, rows, columns);
    walk_constant(out + 5, fixed_quads, fixed_halves, rows, columns);
    walk_local(out + 10, near_quads, (local half *)near_halves, rows, columns);
    walk_private(out + 15, my_quads, (private half *)my_halves, rows, columns);
    HOP(local, near, near_other) HOP(private, mine, my_other)
  }
functions:
  is_visited(n, rows, columns): n / 3 < rows && n % 3 < columns
  walked(rows, columns): >-
    [sum(if(is_visited(n, rows, columns), x[4 * (1 + n / 3 * columns + n / 6 + n % 3) + 3], 0) for n in 0..9),
    1 + rows * columns + rows / 2,
    sum(if(is_visited(n, rows, columns), x[n / 3 * (2 * columns + 1) + n % 3 * 2], 0) for n in 0..9),
    int(halves[7] + halves[1] + halves[0]),
    int(sum(if(n < rows * columns, halves[4 * n + 3], 0) for n in 0..9))]
  # How many trips add to the first variable.
  early(rows, columns): min(rows, [3, 3, 2, 1][columns])
  hopped(first, total): int3(1 + first, 100 + total - first, if(first > 2, 100 + total - first, 1 + first))
buffers:
  x: int[48] = random(-100000, 100000)
  same: int[48] = x
  halves: half[40] = rint(random(-1000, 1000))
  same_halves: half[40] = halves
  out: int[16][4][5]
  hops: int3[4][4][2]
run: walk(out, hops, x, same, halves, same_halves)
global: 16
local: 1
expect:
  out: walked(i / 4, i % 4)[k]
  hops: hopped(early(i, j) * j, i * j)
