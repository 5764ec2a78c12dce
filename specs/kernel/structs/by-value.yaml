description: A struct of any size and shape reaches a kernel by value, and the arguments around it stay in place.
rule: [clSetKernelArg, c:alignment-of-types]
types:
  Byte: struct { char a; }
  Odd: struct { char a[3]; }
  Reals: struct { float a; float b; }
  Mixed: struct { int a; float b; short c; }
  Longs: struct { long a; char b; long c; }
  Vectors: struct { char a; float4 b; short3 c; int8 d; }
  Packed: packed struct { char a; long b; short c; }
  Nested: struct { char a; Mixed b[2]; Odd c; }
  Large: struct { int a[200]; }
source: |
  typedef struct { char a; } Byte;
  typedef struct { char a[3]; } Odd;
  typedef struct { float a; float b; } Reals;
  typedef struct { int a; float b; short c; } Mixed;
  typedef struct { char a; float4 b; short3 c; int8 d; } Vectors;
  typedef struct { char a; Mixed b[2]; Odd c; } Nested;
  typedef struct { int a[200]; } Large;
  #define TAKE(S) \
    __attribute__((noinline)) S pass_##S(S value) { return value; } \
    kernel void take_##S(char before, S value, short after, global S *out, global int2 *around) { \
      out[0] = value; \
      out[1] = pass_##S(value); \
      *around = (int2)(before, after); \
    }
  TAKE(Byte) TAKE(Odd) TAKE(Reals) TAKE(Mixed) TAKE(Vectors) TAKE(Nested)
  #if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
  typedef struct { long a; char b; long c; } Longs;
  typedef struct __attribute__((packed)) { char a; long b; short c; } Packed;
  TAKE(Longs) TAKE(Packed)
  #endif
  // The embedded profile need not take so many bytes of arguments.
  #ifndef __EMBEDDED_PROFILE__
  TAKE(Large)
  #endif
matrix:
  S: [Byte, Odd, Reals, Mixed, Longs, Vectors, Packed, Nested, Large]
requires:
  - opencl >= 1.1
  - has(long) || "${S}" != "Longs" && "${S}" != "Packed"
  - device.profile == "FULL_PROFILE" || "${S}" != "Large"
let:
  VALUE: S[1] = random()
buffers:
  out: S[2]
  around: int2[1]
run: take_${S}(char(-7), VALUE[0], short(300), out, around)
expect:
  out: VALUE[0]
  around: -7, 300
