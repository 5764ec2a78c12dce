description: >
  A pointer argument that is cast to a wider or narrower element reads and writes just that element's bytes, at variable
  and at constant offsets.
rule: c:pointer-casting
matrix:
  DECLARED: [uchar, ushort, float, uint4]
requires: [device.endian_little, device.max_constant_buffer_size >= 13 * 128]
timeout: 5m
source: |
  #define TYPES(DO, x) \
    DO(uchar, 0, x) DO(short, 1, x) DO(uint, 2, x) DO(float, 3, x) DO(uchar2, 4, x) DO(uchar4, 5, x) \
    DO(ushort2, 6, x) DO(short4, 7, x) DO(float2, 8, x) DO(uint4, 9, x) DO(char16, 10, x) DO(float8, 11, x) \
    DO(Widest, 12, x)
  #if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
  typedef ulong Widest;
  #else
  typedef uint2 Widest;
  #endif
  // The other side of each copy needs no cast, so that a wrong load cannot undo a wrong store.
  #define MEMBER(T, ROW, unused) T of_##T __attribute__((aligned(32)));
  typedef struct { TYPES(MEMBER, ) } Typed;
  // Each type has a row of 128 bytes, and no byte is reached as two types but for uchar.
  #define VARIABLE(T, ROW, SPACE) ((SPACE T *)(SPACE##_rows + (128 * ROW + 32 * one) / sizeof(*SPACE##_rows)))[one]
  #define FIXED(T, ROW, SPACE) ((SPACE T *)(SPACE##_rows + 128 * ROW / sizeof(*SPACE##_rows)))[1]
  #define LOAD(T, ROW, SPACE) out[0].of_##T = VARIABLE(T, ROW, SPACE); out[1].of_##T = FIXED(T, ROW, SPACE);
  #define STORE(T, ROW, SPACE) VARIABLE(T, ROW, SPACE) = given[0].of_##T; FIXED(T, ROW, SPACE) = given[1].of_##T;
  #define KERNEL(P) \
    kernel void cast_##P(global Typed *out, global const Typed *given, global P *global_rows, \
                         constant P *constant_rows, local P *room, global uchar *local_copy, uint one) { \
      local P *local_rows = room + -(uintptr_t)room % 32 / sizeof(P); \
      for (int at = 0; at < 13 * 128; at++) ((local uchar *)local_rows)[at] = local_copy[at]; \
      TYPES(LOAD, global) out += 2; \
      TYPES(LOAD, constant) out += 2; \
      TYPES(LOAD, local) \
      TYPES(STORE, global) TYPES(STORE, local) \
      for (int at = 0; at < 13 * 128; at++) local_copy[at] = ((local uchar *)local_rows)[at]; \
    }
  KERNEL(uchar) KERNEL(ushort) KERNEL(float) KERNEL(uint4)
functions:
  # No four of these bytes make a NaN or a subnormal.
  byte(): random(1, 126) + 128 * random(0, 1)
  start(row, is_fixed): SIZE[row] + if(is_fixed, 0, 32)
  stored(old, row, at): >-
    if(at >= start(row, true) && at < start(row, true) + SIZE[row], given[1][row][at - start(row, true)],
    if(at >= start(row, false) && at < start(row, false) + SIZE[row], given[0][row][at - start(row, false)], old))
let:
  SIZE: [1, 2, 4, 4, 2, 4, 4, 8, 8, 16, 16, 32, 8]
  BYTES: uchar[13][128] = byte()
buffers:
  out: uchar[6][13][32] = 0
  given: uchar[2][13][32] = byte()
  in_global: uchar[13][128] = BYTES
  in_constant: uchar[13][128] = BYTES
  in_local: uchar[13][128] = BYTES
run: cast_${DECLARED}(out, given, in_global, in_constant, local(uchar[13 * 128 + 32]), in_local, uint(1))
expect:
  out: if(k < SIZE[j], BYTES[j][start(j, i % 2 == 1) + k], 0)
  in_global: stored(BYTES[i][j], i, j)
  in_local: stored(BYTES[i][j], i, j)
