description: printf formats integers as C99 does, with every conversion, flag and length.
rule: c:printf-format-string
requires: opencl >= 1.2
source: |
  kernel void decimal() { printf("%d %i %d %u\n", 0, INT_MAX, INT_MIN, UINT_MAX); }
  kernel void bases() { printf("%o %x %X\n", 511u, 0xbeefu, 0xbeefu); }
  kernel void alternative_form() { printf("%#o %#x %#X\n", 8u, 255u, 255u); }
  kernel void alternative_zero() { printf("%#o %#x\n", 0u, 0u); }
  kernel void widths() { printf("[%5d] [%-5d] [%05d] [%2d]\n", 42, 42, -42, 12345); }
  kernel void signs() { printf("[%+d] [%+d] [% d] [% d]\n", 1, -1, 1, -1); }
  kernel void precisions() { printf("[%.4d] [%7.4d] [%-7.4x] [%.1d]\n", 42, -42, 42u, 123); }
  kernel void zero_without_digits() { printf("[%.0d] [%3.0u]\n", 0, 0u); }
  kernel void overruled_flags() { printf("[%-05d] [% +d] [%06.3d]\n", 42, 42, 42); }
  kernel void narrowing() { printf("%hhd %hhu %hd %hx\n", 0x1ff, 0x1ff, 0x18000, 0x12345); }
  #if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
  kernel void wide() { printf("%ld %lu %lx\n", LONG_MIN, ULONG_MAX, 0x123456789abcdef0UL); }
  kernel void many(int n) {
    printf("%d %ld %c %hd %lu %d %s %x %ld %hhu %d %ld\n",
           n, -2L, 'c', 4, 5UL, n + 5, "g", 8u, 9L << 32, 10, 11 * n, 12L);
  }
  #endif
cases:
  - name: decimal
    run: decimal()
    stdout: |
      0 2147483647 -2147483648 4294967295
  - name: bases
    run: bases()
    stdout: |
      777 beef BEEF
  - name: alternative-form
    run: alternative_form()
    stdout: |
      010 0xff 0XFF
  - name: alternative-zero
    run: alternative_zero()
    stdout: |
      0 0
  - name: widths
    run: widths()
    stdout: |
      [   42] [42   ] [-0042] [12345]
  - name: signs
    run: signs()
    stdout: |
      [+1] [-1] [ 1] [-1]
  - name: precisions
    run: precisions()
    stdout: |
      [0042] [  -0042] [002a   ] [123]
  - name: zero-without-digits
    run: zero_without_digits()
    stdout: |
      [] [   ]
  - name: overruled-flags
    run: overruled_flags()
    stdout: |
      [42   ] [+42] [   042]
  - name: narrowing
    run: narrowing()
    stdout: |
      -1 255 -32768 2345
  - name: wide
    requires: has(long)
    run: wide()
    stdout: |
      -9223372036854775808 18446744073709551615 123456789abcdef0
  - name: many-arguments
    requires: has(long)
    run: many(int(1))
    stdout: |
      1 -2 c 4 5 6 g 8 38654705664 10 11 12
  - name: pointer-sized
    requires: has("CL3.1")
    options: -cl-std=CL3.1
    source: |
      kernel void sizes() { printf("%zu %zx %td\n", sizeof(int16), (size_t)UINT_MAX, (ptrdiff_t)-3); }
    run: sizes()
    stdout: |
      64 ffffffff -3
