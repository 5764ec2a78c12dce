# fuzz: kernels
# symptom: wrong data in `out`
# feature: barrier
# feature: generic pointer
description: >-
  A value that was read from a buffer stays as it is across a barrier, though a generic pointer has written over its
  source.
rule: [c:the-generic-address-space, c:synchronization-functions]
requires: has("__opencl_c_generic_address_space")
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  kernel void replace(global int *out, global int *data) {
    int id = get_global_id(0);
    int kept = data[id];
    *(int *)&data[id] = -1;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = kept;
  }
buffers:
  out: int[4] = 77
  data: int[4] = 10 + i
run: replace(out, data)
global: 4
local: 4
expect:
  out: 10 + i
  data: -1
