description: >
  A pointer that is chosen at run time, by a condition, a loop, a table or a function, reaches the right element, and
  compares and subtracts as its place says. That holds in every address space.
rule: [c:address-space-qualifiers, c:operators-indirection]
matrix:
  SPACE, HOME:
    global: [global, global]
    local: [local, local]
    private: [private, private]
    constant: [constant, constant]
    generic: ["", local]
  OPTIMISE: {optimised: "", unoptimised: -cl-opt-disable}
tags: ${if("${OPTIMISE}" == "" || "${SPACE}" == "private", "quick", "slow")}
requires: not GENERIC || has("__opencl_c_generic_address_space")
options: ${OPTIMISE} ${if(GENERIC, if(has("CL3.0"), "-cl-std=CL3.0", "-cl-std=CL2.0"), "")}
source: |
  typedef ${SPACE} const int *Pointer;
  typedef struct { char tag; Pointer at; } Cursor;
  constant int constant_second[16] = {200, 201, 202, 203, 204, 205, 206, 207, 208, 209, 210, 211, 212, 213, 214, 215};
  __attribute__((noinline)) Pointer later(Pointer one, Pointer other) { return one > other ? one : other; }
  __attribute__((noinline)) void advance(Pointer *pointer, int by) { *pointer += by; }

  kernel void choose(global int *out, global const int *global_first, global const int *global_second,
                     constant int *constant_first, local int *local_first) {
    local int local_second[16];
    int private_first[16], private_second[16];
    int id = get_global_id(0);
    for (int at = 0; at < 16; at++) {
      local_first[at] = private_first[at] = global_first[at];
      local_second[at] = private_second[at] = global_second[at];
    }
    Pointer first = ${HOME}_first, second = ${HOME}_second, p, q;
    out += 16 * id;

    out[0] = (id & 1 ? first : second)[id];
    out[1] = *(id & 2 ? first + 3 : first + id);
    if (id % 3 == 0) { p = second + 7; out[2] = 0; } else if (id % 3 == 1) { p = first; out[2] = 1; }
    else { p = second + id; out[2] = 2; }
    out[3] = p[1];

    int total = 0;
    for (p = first; p < first + id; p += 2) total += *p;
    out[4] = total;
    out[5] = p - first;
    p = first, q = second + 1;
    for (int trip = 0; trip < id; trip++) { Pointer old = p; p = q + 1; q = old; }
    out[6] = *p;

    p = first + id, q = first + 4;
    out[7] = (p < q) + 2 * (p <= q) + 4 * (p == q) + 8 * (p != q) + 16 * (p >= q) + 32 * (p > q) + 64 * (p == second);
    out[8] = *later(p, q);
    advance(&q, id - 3);
    out[9] = *q;

    p = id & 1 ? 0 : first;
    out[10] = p ? *p : -1;
    Pointer table[3] = {first + 1, second, second + 9};
    out[11] = table[id % 3][id / 3];
    Cursor cursors[2] = {{1, first + 15}, {2, second + 15}};
    out[12] = cursors[id & 1].at[(char)-id];
    out[13] = *(Pointer)((uintptr_t)second + id * sizeof(int));

    // The step is in bytes, and the load is not.
    ${SPACE} const uchar *bytes = (${SPACE} const uchar *)(id & 4 ? first : second + 2);
    for (int trip = 0; trip < id; trip++) bytes += trip & 1 ? 4 : 8;
    out[14] = *(Pointer)bytes;
    out[15] = *(${SPACE} const int *)(${SPACE} const void *)&(id > 2 ? first : second)[(uchar)(id + 256)];
  }
let:
  GENERIC: '"${SPACE}" == ""'
buffers:
  first: int[16] = 100 + i
  second: int[16] = 200 + i
  same: int[16] = first
  out: int[8][16]
run: choose(out, first, second, same, local(int[16]))
global: 8
local: 1
expect:
  out: >-
    [if(i % 2 == 1, 100, 200) + i,
    if((i & 2) != 0, 103, 100 + i),
    i % 3,
    [208, 101, 201 + i][i % 3],
    sum(if(n < i && n % 2 == 0, 100 + n, 0) for n in 0..8),
    i + i % 2,
    if(i % 2 == 0, 100, 202) + i / 2,
    if(i < 4, 11, if(i == 4, 22, 56)),
    100 + max(i, 4),
    101 + i,
    if(i % 2 == 1, -1, 100),
    [101, 200, 209][i % 3] + i / 3,
    if(i % 2 == 0, 115, 215) - i,
    200 + i,
    if(i >= 4, 100, 202) + i + (i + 1) / 2,
    if(i > 2, 100, 200) + i][j]
