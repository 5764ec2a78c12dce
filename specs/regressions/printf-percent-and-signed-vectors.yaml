description: printf writes a doubled percent sign once, and keeps the sign of narrow integers, in vectors and alone.
rule: c:printf-format-string
requires: opencl >= 1.2
source: |
  kernel void percent_alone() { printf("100%%\n"); }
  kernel void percent_after_a_conversion() { printf("%d%%\n", 50); }
  kernel void percent_before_a_conversion() { printf("%%%d and %%%%%s\n", 7, "x"); }
  kernel void percent_before_a_letter() { printf("%%d %%s %d\n", 7); }
  kernel void percent_in_a_string() { printf("%s\n", "%d %%"); }
  kernel void char_vectors() {
    printf("%v2hhd\n", (char2)(CHAR_MIN, -2));
    printf("%v3hhd\n", (char3)(CHAR_MIN, -2, 3));
    printf("%v4hhi\n", (char4)(CHAR_MIN, -2, 3, -4));
    printf("%v8hhd\n", (char8)(CHAR_MIN, -2, 3, -4, 5, -6, 7, -8));
    printf("%v16hhd\n", (char16)(CHAR_MIN, -2, 3, -4, 5, -6, 7, -8, 9, -10, 11, -12, 13, -14, 15, -16));
  }
  kernel void short_vectors() {
    printf("%v2hd\n", (short2)(SHRT_MIN, -2));
    printf("%v3hd\n", (short3)(SHRT_MIN, -2, 3));
    printf("%v4hi\n", (short4)(SHRT_MIN, -2, 3, -4));
    printf("%v8hd\n", (short8)(SHRT_MIN, -2, 3, -4, 5, -6, 7, -8));
    printf("%v16hd\n", (short16)(SHRT_MIN, -2, 3, -4, 5, -6, 7, -8, 9, -10, 11, -12, 13, -14, 15, -16));
  }
  kernel void int_vectors() {
    printf("%v2hld\n", (int2)(INT_MIN, -2));
    printf("%v3hld\n", (int3)(INT_MIN, -2, 3));
    printf("%v4hli\n", (int4)(INT_MIN, -2, 3, -4));
    printf("%v8hld\n", (int8)(INT_MIN, -2, 3, -4, 5, -6, 7, -8));
    printf("%v16hld\n", (int16)(INT_MIN, -2, 3, -4, 5, -6, 7, -8, 9, -10, 11, -12, 13, -14, 15, -16));
  }
  #if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
  kernel void long_vectors() {
    printf("%v2ld\n", (long2)(LONG_MIN, -2));
    printf("%v3ld\n", (long3)(LONG_MIN, -2, 3));
    printf("%v4li\n", (long4)(LONG_MIN, -2, 3, -4));
    printf("%v8ld\n", (long8)(LONG_MIN, -2, 3, -4, 5, -6, 7, -8));
    printf("%v16ld\n", (long16)(LONG_MIN, -2, 3, -4, 5, -6, 7, -8, 9, -10, 11, -12, 13, -14, 15, -16));
  }
  #endif
  kernel void unsigned_vectors() {
    printf("%v2hhu\n", (uchar2)(255, 128));
    printf("%v3hu\n", (ushort3)(65535, 1, 32768));
    printf("%v2hlu\n", (uint2)(UINT_MAX, 1));
  #if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
    printf("%v2lu\n", (ulong2)(1, ULONG_MAX));
  #endif
  }
  kernel void narrow_scalars() {
    printf("%hhd %hd\n", (char)-1, (short)-9);
    printf("%d %d\n", (char)-1, (short)-9);
  }
cases:
  - name: percent-alone
    run: percent_alone()
    stdout: |
      100%
  - name: percent-after-a-conversion
    run: percent_after_a_conversion()
    stdout: |
      50%
  - name: percent-before-a-conversion
    run: percent_before_a_conversion()
    stdout: |
      %7 and %%x
  - name: percent-before-a-letter
    run: percent_before_a_letter()
    stdout: |
      %d %s 7
  - name: percent-in-a-string
    run: percent_in_a_string()
    stdout: |
      %d %%
  - name: char-vectors
    run: char_vectors()
    stdout: |
      -128,-2
      -128,-2,3
      -128,-2,3,-4
      -128,-2,3,-4,5,-6,7,-8
      -128,-2,3,-4,5,-6,7,-8,9,-10,11,-12,13,-14,15,-16
  - name: short-vectors
    run: short_vectors()
    stdout: |
      -32768,-2
      -32768,-2,3
      -32768,-2,3,-4
      -32768,-2,3,-4,5,-6,7,-8
      -32768,-2,3,-4,5,-6,7,-8,9,-10,11,-12,13,-14,15,-16
  - name: int-vectors
    run: int_vectors()
    stdout: |
      -2147483648,-2
      -2147483648,-2,3
      -2147483648,-2,3,-4
      -2147483648,-2,3,-4,5,-6,7,-8
      -2147483648,-2,3,-4,5,-6,7,-8,9,-10,11,-12,13,-14,15,-16
  - name: long-vectors
    requires: has(long)
    run: long_vectors()
    stdout: |
      -9223372036854775808,-2
      -9223372036854775808,-2,3
      -9223372036854775808,-2,3,-4
      -9223372036854775808,-2,3,-4,5,-6,7,-8
      -9223372036854775808,-2,3,-4,5,-6,7,-8,9,-10,11,-12,13,-14,15,-16
  - name: unsigned-vectors
    run: unsigned_vectors()
    stdout: |-
      255,128
      65535,1,32768
      4294967295,1
      ${if(has(long), "1,18446744073709551615\n", "")}
  - name: narrow-scalars
    run: narrow_scalars()
    stdout: |
      -1 -9
      -1 -9
