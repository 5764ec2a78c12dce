description: >-
  A lane of a vector that shares a union with a wider type keeps its value when it is widened, with or without a sign.
  Compilers turn that into shifts and masks, which go wrong at 32 and 64 bits.
rule: c:reinterpreting-types-using-unions
requires: [opencl >= 1.1, has(long), device.endian_little]
source: |
  typedef union {
    ulong whole; uchar8 uchars; char8 chars; ushort4 ushorts; short4 shorts; uint2 uints; int2 ints;
  } Small;
  typedef union { ulong2 whole; uchar16 uchars; short8 shorts; uint4 uints; int4 ints; } Large;
  kernel void widen(global long *out, global const ulong *x) {
    size_t id = get_global_id(0), count = get_global_size(0);
    Small small = {x[2 * id]};
    Large large = {vload2(id, x)};
    global long *to = out + id;
    #define PUT(value) *to = (value), to += count
    PUT(small.uchars.s7); PUT(small.chars.s4); PUT(small.ushorts.w); PUT(small.shorts.y);
    PUT(small.uints.x); PUT(small.uints.y); PUT(small.ints.x); PUT(small.ints.y);
    PUT(large.uchars.sd); PUT(large.shorts.s4); PUT(large.uints.z); PUT(large.ints.w);
  }
buffers:
  x: ulong[64][2] = random()
  out: long[12][64]
run: widen(out, x)
global: 64
expect:
  out: >-
    [uchar(x[j][0] >> 56), char(x[j][0] >> 32), ushort(x[j][0] >> 48), short(x[j][0] >> 16),
    uint(x[j][0]), uint(x[j][0] >> 32), int(x[j][0]), int(x[j][0] >> 32),
    uchar(x[j][1] >> 40), short(x[j][1]), uint(x[j][1]), int(x[j][1] >> 32)][i]
