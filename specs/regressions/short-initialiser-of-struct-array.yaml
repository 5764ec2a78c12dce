# fuzz: kernels
# symptom: crashed
# feature: 64-bit integer
# feature: constant memory
# feature: private array
# feature: struct
description: An initialiser of an array of structs may take a value from a constant table, and leave fields to be zero.
rule: c:constant-or-constant
requires: has(long)
source: |
  typedef struct { long first, second, rest[4]; } Record;
  constant long table[1] = {63};
  kernel void fill(global long *out) {
    Record records[4] = {{4}, {0}, {table[0]}, {7, 6, {8191, -96, -34, 0}}};
    int id = get_global_id(0);
    out[id] = records[id].first + records[id].rest[1];
  }
buffers:
  out: long[4] = 77
run: fill(out)
global: 4
expect:
  out: [4, 0, 63, -89]
