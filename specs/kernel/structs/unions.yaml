description: The members of a union share their bytes, and reading another member than was written reinterprets them.
rule: c:reinterpreting-types-using-unions
requires: [opencl >= 1.1, device.endian_little]
source: |
  typedef union { uint word; float real; uchar bytes[4]; ushort2 halves; } Word;
  typedef union { char small; int4 vector; int lanes[4]; char longest[17]; } Wide;
  typedef struct { char kind; union { short narrow; int wide; } as; } Tagged;
  #define ID get_global_id(0)

  kernel void reinterpret(global const uint *x, global uint4 *out) {
    Word word = {x[ID]}, one = {.real = 1.0f};
    out[ID].xyz = (uint3)(word.bytes[ID % 4], word.halves.y, one.word);
    word.bytes[1] = 0;
    out[ID].w = word.word;
  }
  kernel void lanes(global const int4 *x, global int *out) {
    Wide wide = {.vector = x[ID]};
    out[ID] = wide.lanes[ID % 4];
  }
  kernel void sizes(global uint *out) { out[0] = sizeof(Word); out[1] = sizeof(Wide); out[2] = sizeof(Tagged); }
  kernel void untag(global const Tagged *x, global int *out) { out[ID] = x[ID].kind ? x[ID].as.wide : x[ID].as.narrow; }
  kernel void by_value(char before, Word word, global uint *out) { *out = word.bytes[2] + before; }
cases:
  - name: reinterpret
    buffers: {x: "uint[64] = random()", out: "uint4[64]"}
    run: reinterpret(x, out)
    global: 64
    expect:
      out: uint4((x[i] >> (8 * (i % 4))) & 255, x[i] >> 16, as_uint(1.0f), x[i] & 0xffff00ff)
  - name: vector-as-array
    buffers: {x: "int[16][4] = random()", out: "int[16]"}
    run: lanes(x, out)
    global: 16
    expect: {out: "x[i][i % 4]"}
  - name: size
    rule: [c:operators-sizeof, c:alignment-of-types]
    buffers: {out: "uint[3]"}
    run: sizes(out)
    expect: {out: [4, 32, 8]}
  - name: in-a-struct
    types: {Tagged: "struct { char kind; int bits; }"}
    buffers: {x: "Tagged[16] = Tagged(i % 2, -0x1234567 * (i + 1))", out: "int[16]"}
    run: untag(x, out)
    global: 16
    expect: {out: "if(i % 2 == 1, x[i].bits, short(x[i].bits))"}
  - name: by-value
    buffers: {out: "uint[1]"}
    run: by_value(char(1), uint(0x11223344), out)
    expect: {out: 0x23}
