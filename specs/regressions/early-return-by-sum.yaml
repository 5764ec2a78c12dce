# fuzz: kernels
# symptom: wrong data in `out`
# feature: addition
# feature: comparison
# feature: early return
# feature: if
# feature: subtraction
description: When a sum of an id and a value of the group decides an early return, just the right work-items go on.
rule: c:operators-relational
source: |
  #define KERNEL(name, leaves) \
    kernel void name(global int *out) { \
      int id = get_global_id(0), group = get_group_id(0); \
      if (leaves) return; \
      out[id] = 1; \
    }
  KERNEL(upper_bound, (uchar)(group + 252) - 255 + id >= 0)
  KERNEL(lower_bound, (ushort)(group + 65528) - 65532 + id < 0)

  kernel void rows(global int *out) {
    int row = get_global_id(1), group = get_group_id(0) + 3 * get_group_id(1);
    if (row - 2 + group > 0) return;
    out[get_global_id(0) + 3 * row] = 1;
  }
buffers:
  out: int[6] = 0
global: 6
local: 6
cases:
  - name: upper bound
    run: upper_bound(out)
    expect: {out: [1, 1, 1, 0, 0, 0]}
  - name: lower bound
    run: lower_bound(out)
    expect: {out: [0, 0, 0, 0, 1, 1]}
  - name: second dimension
    run: rows(out)
    global: [3, 2]
    local: [1, 2]
    expect: {out: [1, 1, 1, 1, 1, 0]}
