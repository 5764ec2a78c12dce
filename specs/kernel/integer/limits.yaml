description: The macros for the integer limits have the prescribed values, in directives too.
rule: c:integer-macros
requires: has(long)
source: |
  #if CHAR_MIN != -128 || SHRT_MIN != -32768 || INT_MIN >= 0 || LONG_MIN >= 0 || ULONG_MAX <= UINT_MAX
  #error A limit is wrong in a directive.
  #endif
  constant long lows[] = {CHAR_MIN, SCHAR_MIN, SHRT_MIN, INT_MIN, LONG_MIN};
  constant ulong highs[] = {
    CHAR_MAX, SCHAR_MAX, UCHAR_MAX, SHRT_MAX, USHRT_MAX, INT_MAX, UINT_MAX, LONG_MAX, ULONG_MAX};

  kernel void limits(global long *low, global ulong *high, global int *sizes) {
    for (int n = 0; n < 5; n++) low[n] = lows[n];
    for (int n = 0; n < 9; n++) high[n] = highs[n];
    sizes[0] = CHAR_BIT;
    sizes[1] = sizeof(INT_MIN);
    sizes[2] = sizeof(UINT_MAX);
  }
buffers:
  low: long[5]
  high: ulong[9]
  sizes: int[3]
run: limits(low, high, sizes)
expect:
  low: char.min, char.min, short.min, int.min, long.min
  high: char.max, char.max, uchar.max, short.max, ushort.max, int.max, uint.max, long.max, ulong.max
  sizes: 8, 4, 4
