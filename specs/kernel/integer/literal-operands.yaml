description: The integer functions are exact for every type when a compiler can work them out from literals.
rule: c:integer-functions
matrix:
  T: [char, uchar, short, ushort, int, uint, long, ulong]
requires: [opencl >= 1.2, has(T)]
source: |
  #define CALLS(T, LOW, HIGH) \
    add_sat((T)HIGH, (T)3), add_sat((T)LOW, (T)-1), sub_sat((T)LOW, (T)3), sub_sat((T)HIGH, (T)-1), \
    hadd((T)HIGH, (T)-3), rhadd((T)HIGH, (T)HIGH), rhadd((T)LOW, (T)-1), mul_hi((T)HIGH, (T)-3), \
    mad_hi((T)-5, (T)HIGH, (T)9), mad_sat((T)HIGH, (T)3, (T)1), rotate((T)-7, (T)3), rotate((T)6, (T)-2), \
    clz((T)0), clz((T)5), popcount((T)-2), abs((T)-9), abs_diff((T)-9, (T)4), \
    max((T)-1, (T)2), min((T)-1, (T)2), clamp((T)-1, (T)2, (T)9)
  #define KERNEL(T, LOW, HIGH) \
    kernel void fold_##T(global T *out, global T *span) { \
      T results[] = {CALLS(T, LOW, HIGH)}; \
      for (int n = 0; n < 20; n++) out[n] = results[n]; \
      *span = abs_diff((T)LOW, (T)HIGH); \
    }
  KERNEL(char, CHAR_MIN, CHAR_MAX) KERNEL(uchar, 0, UCHAR_MAX) KERNEL(short, SHRT_MIN, SHRT_MAX)
  KERNEL(ushort, 0, USHRT_MAX) KERNEL(int, INT_MIN, INT_MAX) KERNEL(uint, 0, UINT_MAX)
  #if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
  KERNEL(long, LONG_MIN, LONG_MAX) KERNEL(ulong, 0, ULONG_MAX)
  #endif
let:
  LOW: T(T.min)
  HIGH: T(T.max)
buffers:
  out: T[20]
  span: T[1]
run: fold_${T}(out, span)
expect:
  out: >-
    add_sat(HIGH, T(3)), add_sat(LOW, T(-1)), sub_sat(LOW, T(3)), sub_sat(HIGH, T(-1)),
    hadd(HIGH, T(-3)), rhadd(HIGH, HIGH), rhadd(LOW, T(-1)), mul_hi(HIGH, T(-3)),
    mad_hi(T(-5), HIGH, T(9)), mad_sat(HIGH, T(3), T(1)), rotate(T(-7), T(3)), rotate(T(6), T(-2)),
    clz(T(0)), clz(T(5)), popcount(T(-2)), T(abs(T(-9))), abs(T(-9) - 4),
    max(T(-1), T(2)), min(T(-1), T(2)), clamp(T(-1), T(2), T(9))
  span: T(HIGH - LOW)
