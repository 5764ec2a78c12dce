# fuzz: kernels
# symptom: crashed
# feature: 64-bit integer
# feature: packed struct
description: An initialiser of a packed struct may mix literals with a run-time value, and leave the end to be zero.
rule: c:specifying-attributes-of-types
requires: has(long)
source: |
  typedef struct __attribute__((packed)) { ulong head[3]; ulong tail[5]; } Record;
  kernel void fill(global ulong *out, ulong value) {
    Record record = {{1, 2, 3}, {4, 5, value}};
    out[0] = record.head[2];
    out[1] = record.tail[2];
    out[2] = record.tail[4];
  }
buffers:
  out: ulong[3] = 77
run: fill(out, ulong(6))
expect:
  out: [3, 6, 0]
