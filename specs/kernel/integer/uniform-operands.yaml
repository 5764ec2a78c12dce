description: >-
  The integer functions are exact when their operands are the same in every work-item, which lets a compiler work them
  out once for a group, with other instructions.
rule: c:integer-functions
matrix:
  T: [char, uchar, short, ushort, int, uint, long, ulong]
tags: ${if(T == int || T == ushort, "quick", "slow")}
requires: [opencl >= 1.2, has(T)]
source: |
  #define CALLS(a, b) \
    add_sat(a, b), sub_sat(a, b), hadd(a, b), rhadd(a, b), mul_hi(a, b), mad_hi(a, b, a), mad_sat(a, b, a), \
    rotate(a, b), min(a, b), max(a, b), clz(a), popcount(b)
  // The operands are arguments, and then what all the work-items of a group load from one place.
  kernel void apply(global ${T} *out, ${T} a, ${T} b, global const ${T} *x) {
    ${T} c = x[2 * get_group_id(0)], d = x[2 * get_group_id(0) + 1];
    ${T} results[] = {CALLS(a, b), CALLS(c, d)};
    for (int n = 0; n < 24; n++) out[n * get_global_size(0) + get_global_id(0)] = results[n];
  }
functions:
  calls(a, b): >-
    [add_sat(a, b), sub_sat(a, b), hadd(a, b), rhadd(a, b), mul_hi(a, b), mad_hi(a, b, a), mad_sat(a, b, a),
    rotate(a, b), min(a, b), max(a, b), clz(a), popcount(b)]
let:
  GROUP: min(16, min(device.max_work_group_size, device.max_work_item_sizes[0]))
buffers:
  x: T[8][2] = if(i < 4, [T.max, T.max, T.min, T.max, T.min, T(-3), 5, T(-1)][(2 * i + j) % 8], random())
  out: T[2][12][8 * GROUP]
steps:
  - for: pair in 0..8
    steps:
      - run: apply(out, x[pair][0], x[pair][1], x)
        global: 8 * GROUP
        local: GROUP
        expect:
          out[0]: calls(x[pair][0], x[pair][1])[j]
          out[1]: calls(x[k / GROUP][0], x[k / GROUP][1])[j]
