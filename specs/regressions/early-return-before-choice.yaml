# fuzz: kernels
# symptom: crashed
# feature: 16-bit integer
# feature: argument by value
# feature: comparison
# feature: conditional operator
# feature: early return
# feature: if
description: The one work-item that an early return leaves may choose between elements of two buffers by its ids.
rule: c:operators-ternary-selection
source: |
  kernel void choose(int chosen, global const ushort *a, global const ushort *b,
                     global ushort *mark, global ushort *out) {
    int id = get_global_id(0);
    if ((int)get_local_id(0) != chosen) return;
    mark[id] = 1;
    out[id] = (int)get_local_id(0) >= id ? b[2] : a[1];
  }
buffers:
  a: ushort[2] = 10 + i
  b: ushort[4] = 20 + i
  mark: ushort[2] = 77
  out: ushort[2] = 77
requires: device.max_work_group_size >= 2
run: choose(int(0), a, b, mark, out)
global: 2
local: 2
expect:
  mark: [1, 77]
  out: [22, 77]
