description: Small scalars, vectors and structs that share a word of a kernel's arguments each arrive whole.
rule: [c:kernel-or-kernel, clSetKernelArg]
source: |
  typedef struct { uchar a, b, c; } Three;
  typedef struct { char2 a; short b; } Pair;
  kernel void bytes(global int *out, char2 a, uchar2 b, char c, uchar d, char2 e, uchar3 f, short g, uchar2 h,
                    Three i, char j, Pair k, ushort l, short2 m, char8 n, uchar o, short3 p) {
    int all[] = {a.x, a.y, b.x, b.y, c, d, e.x, e.y, f.x, f.z, g, h.x, h.y, i.a, i.c, j, k.a.y, k.b, l, m.x, m.y,
                 n.s0, n.s7, o, p.x, p.z};
    for (int at = 0; at < 26; at++) out[at] = all[at];
  }
  kernel void with_unused(char unused, short a, global int *never, char b, global int *out, int4 idle, uchar2 c) {
    vstore4((int4)(a, b, c.x, c.y), 0, out);
  }
  typedef struct __attribute__((aligned(128))) { int value; } Aligned;
  kernel void over_aligned(char before, Aligned given, global int *out) {
    volatile uintptr_t address = (uintptr_t)&given;
    out[0] = before, out[1] = given.value, out[2] = address % 128;
  }
types:
  Three: struct { uchar a; uchar b; uchar c; }
  Pair: struct { char2 a; short b; }
  Aligned: struct { int value; int padding[31]; }
cases:
  - name: side by side
    buffers: {out: "int[26]"}
    run: >-
      bytes(out, char2(-1, 2), uchar2(203, 204), char(-5), uchar(206), char2(7, -8), uchar3(209, 0, 210), short(-1100),
      uchar2(212, 13), Three(214, 0, 215), char(-16), Pair(char2(0, -17), -1800), ushort(60019), short2(-2000, 2100),
      char8(-22, 0, 0, 0, 0, 0, 0, -23), uchar(224), short3(-2500, 0, 2600))
    expect:
      out: >-
        -1, 2, 203, 204, -5, 206, 7, -8, 209, 210, -1100, 212, 13, 214, 215, -16, -17, -1800, 60019, -2000, 2100,
        -22, -23, 224, -2500, 2600
  - name: among unused ones
    buffers: {out: "int[4]", never: "int[1] = 5"}
    run: with_unused(char(1), short(-300), never, char(-4), out, int4(9), uchar2(250, 6))
    expect: {out: [-300, -4, 250, 6], never: 5}
  - name: aligned to 128 bytes
    rule: c:specifying-attributes-of-types
    requires: device.max_parameter_size >= 1024
    buffers: {out: "int[3]"}
    run: over_aligned(char(-3), Aligned(77, ...), out)
    expect: {out: [-3, 77, 0]}
