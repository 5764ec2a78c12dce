description: >
  Optimisers replace these patterns by single operations, such as rotations, byte swaps and saturating sums, which the
  rest of the driver must then get right.
rule: c:operators
matrix:
  U, S: {8-bit: [uchar, char], 16-bit: [ushort, short], 32-bit: [uint, int], 64-bit: [ulong, long]}
requires: has(U)
timeout: 5m
source: |
  #define BITS(U) (8 * (int)sizeof(U))
  #define KERNEL(U, S) \
    kernel void idioms_##U(global U *out, global const U *x, global const U *y) { \
      size_t id = get_global_id(0); \
      U a = x[id], b = y[id], sum = a + b, swapped = 0, reversed = 0, ones = 0, length = 0, triangle = 0; \
      S p = as_##S(a), q = as_##S(b); \
      uint by = b % BITS(U); \
      for (int at = 0; at < BITS(U); at += 8) swapped |= (U)(a >> at & 255) << (BITS(U) - 8 - at); \
      for (int at = 0; at < BITS(U); at++) reversed |= (U)(a >> at & 1) << (BITS(U) - 1 - at); \
      for (U rest = a; rest; rest &= rest - 1) ones++; \
      for (U rest = a; rest; rest >>= 1) length++; \
      for (U at = 0; at < (b & 63); at++) triangle += at; \
      U all[] = { \
        a << by | a >> (-by % BITS(U)), by ? a >> by | b << (BITS(U) - by) : a, a << 3 | b >> (BITS(U) - 3), \
        swapped, reversed, ones, length, triangle, \
        sum < a ? (U)-1 : sum, a > b ? a - b : 0, a > b ? a - b : b - a, p < 0 ? -a : a, \
        a < b ? a : b, p > q ? p : q, p < -100 ? -100 : p > 27 ? 27 : p, (p > q) - (p < q), (a > b) - (a < b), \
        b && (U)(1u * a * b) / b != a, (a & 1) ? b : 7, (bool)(a & 4) != (bool)(b & 1), -(U)(p < q), \
        (a & (a - 1)) == 0, (U)(a - 10) < 20, as_##S((U)(a << (BITS(U) - 5))) >> (BITS(U) - 5), \
        a / 3, a % 7, p / 8, p % 8, p / -3, a / (U)((U)-1 / 2 + 2), 1u * a * 255}; \
      for (int at = 0; at < 31; at++) out[at * get_global_size(0) + id] = all[at]; \
    }
  KERNEL(uchar, char) KERNEL(ushort, short) KERNEL(uint, int)
  #if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
  KERNEL(ulong, long)
  #endif
functions:
  bit(holds): if(holds, 1, 0)
  order(left, right): U(bit(left > right) - bit(left < right))
let:
  COUNT: 1024
  p: S[COUNT] = S(a[i])
  q: S[COUNT] = S(b[i])
  by: int[COUNT] = b[i] % U.bits
  SPECIAL: S[64] = edges(0)
buffers:
  # Each special value meets itself, and then others and random bits.
  a: U[COUNT] = U(SPECIAL[i % 64])
  b: U[COUNT] = if(i < 768, U(SPECIAL[(i + i / 64 * 5) % 64]), random())
  out: U[31][COUNT]
run: idioms_${U}(out, a, b)
global: COUNT
expect:
  out[0]: rotate(a[j], U(by[j]))
  out[1]: U(a[j] >> by[j] | if(by[j] == 0, 0, b[j] << (U.bits - by[j])))
  out[2]: U(a[j] << 3 | b[j] >> (U.bits - 3))
  out[3]: sum((a[j] >> 8 * n & 255) << (U.bits - 8 - 8 * n) for n in 0..sizeof(U))
  out[4]: bit_reverse(a[j])
  out[5]: popcount(a[j])
  out[6]: U.bits - clz(a[j])
  out[7]: U((b[j] & 63) * ((b[j] & 63) - 1) / 2)
  out[8]: add_sat(a[j], b[j])
  out[9]: sub_sat(a[j], b[j])
  out[10]: abs(a[j] - b[j])
  out[11]: abs(p[j])
  out[12]: min(a[j], b[j])
  out[13]: U(max(p[j], q[j]))
  out[14]: U(clamp(p[j], -100, 27))
  out[15]: order(p[j], q[j])
  out[16]: order(a[j], b[j])
  out[17]: bit(a[j] * b[j] > U.max)
  out[18]: if(a[j] % 2 == 1, b[j], 7)
  out[19]: (a[j] >> 2 ^ b[j]) & 1
  out[20]: if(p[j] < q[j], U.max, 0)
  out[21]: bit(popcount(a[j]) <= 1)
  out[22]: bit(a[j] >= 10 && a[j] < 30)
  out[23]: U((a[j] & 15) - (a[j] & 16))
  out[24]: a[j] / 3
  out[25]: a[j] % 7
  out[26]: U(p[j] / 8)
  out[27]: U(p[j] % 8)
  out[28]: U(p[j] / -3)
  out[29]: bit(a[j] >= U.max / 2 + 2)
  out[30]: U(a[j] * 255)
