description: >
  Compilers turn loops and initialisers into calls that fill, copy or move memory. Those must cover just the loop's
  elements, for any length and start, in every address space.
rule: c:address-space-qualifiers
matrix:
  T: [uchar, int]
timeout: 5m
source: |
  #define LOOPS(T, row) \
    for (int at = 0; at < 32; at++) row[at] = x[at]; \
    for (int at = 0; at < count; at++) row[1 + at] = 0; \
    for (int at = 0; at < count; at++) row[9 + at] = (T)0xa5a5a5a5; \
    for (int at = 0; at < count; at++) row[16 + at] = row[17 + at]; \
    for (int at = count; at > 0; at--) row[24 + at] = row[23 + at]; \
    for (int at = 0; at < 32; at++) *out++ = row[at];
  #define KERNEL(T) \
    kernel void fill_##T(global T *restrict out, global const T *restrict x, global T *restrict far) { \
      int count = get_global_id(0); \
      local T near[32]; \
      T mine[32]; \
      out += 128 * count, far += 32 * count; \
      LOOPS(T, far) LOOPS(T, near) LOOPS(T, mine) \
      /* An initialiser runs again on each trip. */ \
      for (int trip = 0; trip < 2 + count; trip++) { \
        T fresh[4][8] = {{7}, {0}, {0, 9}}; \
        fresh[trip % 4][count] += 1; \
        for (int at = 0; at < 32; at++) out[at] = fresh[at / 8][at % 8]; \
      } \
    }
  KERNEL(uchar) KERNEL(int)
functions:
  is_among(at, first, length): at >= first && at < first + length
buffers:
  x: T[32] = random()
  far: T[8][32]
  out: T[8][4][32]
run: fill_${T}(out, x, far)
global: 8
local: 1
expect:
  out: >-
    if(j == 3, if(k == 0, 7, if(k == 17, 9, 0)) + if(k == (i + 1) % 4 * 8 + i, 1, 0),
    if(is_among(k, 1, i), 0, if(is_among(k, 9, i), T(0xa5a5a5a5),
    if(is_among(k, 16, i), x[k + 1], if(is_among(k, 25, i), x[k - 1], x[k])))))
