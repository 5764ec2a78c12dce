description: >-
  Each member of a struct is aligned to its own size, and the struct to its most aligned member, unless packed.
rule: c:alignment-of-types
matrix:
  T: [char, short, int, long, float, char3, short2, int3, float4, uchar16, long2, float8, long16]
requires: [opencl >= 1.1, has(T)]
source: |
  #define BUMP(Name, T) \
    kernel void bump_##Name(global Name *x, global uint *size) { \
      global Name *mine = &x[get_global_id(0)]; \
      mine->before += 1; \
      mine->value += (T)2; \
      mine->after += 3; \
      if (mine == x) *size = sizeof(Name); \
    }
  #define STRUCTS(T) \
    typedef struct { char before; T value; short after; } padded_##T; \
    typedef struct __attribute__((packed)) { char before; T value; short after; } packed_##T; \
    BUMP(padded_##T, T) BUMP(packed_##T, T)
  STRUCTS(char) STRUCTS(short) STRUCTS(int) STRUCTS(float) STRUCTS(char3) STRUCTS(short2)
  STRUCTS(int3) STRUCTS(float4) STRUCTS(uchar16) STRUCTS(float8)
  #if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
  STRUCTS(long) STRUCTS(long2) STRUCTS(long16)
  #endif
buffers:
  x: Item[5] = Item(i, T(10 * i), 1000 * i)
  size: uint[1]
global: 5
local: 1
expect:
  x: Item(i + 1, T(10 * i + 2), 1000 * i + 3)
  size: sizeof(Item)
cases:
  - name: padded
    types: {Item: "struct { char before; ${T} value; short after; }"}
    run: bump_padded_${T}(x, size)
  - name: packed
    rule: c:specifying-attributes-of-types
    types: {Item: "packed struct { char before; ${T} value; short after; }"}
    run: bump_packed_${T}(x, size)
