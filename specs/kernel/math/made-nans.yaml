description: What nan() returns is a quiet NaN, whatever the code, so the functions that pass over a NaN pass over it.
rule: [c:math-functions, c:edge-case-behavior]
matrix:
  T, CODE: {float: [float, uint], double: [double, ulong], half: [half, ushort]}
requires:
  - opencl >= 1.1
  - has(T) && has(CODE)
  - (if(T == half, device.half_fp_config, device.single_fp_config) & CL_FP_INF_NAN) != 0
options: -I ..
source: |
  #include "widths.h"
  kernel void make(global ${T} *made, global ${T} *out, global const ${CODE} *codes, global const ${T} *x) {
    size_t id = get_global_id(0);
    ${T} one = nan(codes[id]), value = x[id];
    ${T}4 four = nan((${CODE}4)(codes[id]));
    vstore2((${T}2)(one, four.w), id, made);
    vstore4((${T}4)(fmin(one, value), fmax(value, one), fmin(four, value).y, fmax((${T}4)(value), four).z), id, out);
  }
buffers:
  codes: CODE[64] = edges(0)
  x: T[64] = i + 1
  made: T[64][2]
  out: T[64][4]
run: make(made, out, codes, x)
global: 64
local: 1
cases:
  - name: fmin and fmax give the other operand
    expect: {made: nan, out: "x[i]"}
  - name: the quiet bit is set
    description: IEEE 754 recommends this encoding, and a device without signalling NaNs has no use for it.
    tags: [advisory]
    check: all((as_${CODE}(result(made)[n / 2][n % 2]) & CODE(0.5 / T.epsilon)) != 0 for n in 0..128)
