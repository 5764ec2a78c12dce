description: A vector literal of constants can initialise a constant table, also when it nests or has a single scalar.
rule: [c:vector-literals, c:constant-or-constant]
source: |
  constant int4 table[3] = {(int4)(1, 2, 3, 4), (int4)(5), (int4)((int2)(6, 7), (int2)(8))};
  kernel void copy(global int4 *out) { out[get_global_id(0)] = table[get_global_id(0)]; }
buffers:
  out: int4[3]
run: copy(out)
global: 3
expect:
  out: 1, 2, 3, 4, 5, 5, 5, 5, 6, 7, 8, 8
