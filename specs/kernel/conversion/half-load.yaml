description: >
  vload_half and vloada_half turn a half into the same float, on devices without cl_khr_fp16 as well. Only the embedded
  profile may flush subnormals. The aligned form of three lanes steps by four.
rule: [c:vector-data-load-and-store-functions, c:the-half-data-type]
requires: [opencl >= 1.1, (device.single_fp_config & CL_FP_INF_NAN) != 0]
options: -I ..
source: |
  #include "widths.h"
  #define LOAD(N, F) SPELL(F, half, N, )(get_global_id(0), a)
  KERNEL1(packed, float, half, LOAD, vload_)

  #define ALIGNED(N, STEP) \
    if (get_global_id(0) < get_global_size(0) / STEP) \
      vstore##N(LOAD(N, vloada_), 0, out + ROW(N) * get_global_size(0) + STEP * get_global_id(0));
  WIDE_KERNEL aligned(global float *out, global const half *a) {
    ALIGNED(2, 2) ALIGNED(3, 4) ALIGNED(4, 4) ALIGNED(8, 8) ALIGNED(16, 16)
  }
let:
  COUNT: 768
  flushed_below: if(device.profile == "EMBEDDED_PROFILE", half.min_normal, 0)
buffers:
  a: half[COUNT] = edges(0)
  out: float[6][COUNT]
run: packed(out, a)
global: COUNT
local: 1
expect:
  out: if(a[j] != 0 && fabs(a[j]) < flushed_below, one_of(a[j], 0.0, -0.0), a[j])
cases:
  - name: packed

  - name: aligned
    run: aligned(out, a)
    expect:
      out: >-
        if(i == 0 || (i == 2 && j % 4 == 3), poison,
        if(a[j] != 0 && fabs(a[j]) < flushed_below, one_of(a[j], 0.0, -0.0), a[j]))

  - name: every half
    tags: [slow]
    let: {COUNT: 65568}
    buffers:
      a: half[COUNT] = as_half(ushort(i))
