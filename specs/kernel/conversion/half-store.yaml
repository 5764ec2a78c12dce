description: >
  vstore_half and vstorea_half round by the named mode, or else to nearest even, on devices without cl_khr_fp16 too.
  The aligned form of three lanes steps by four. The embedded profile may flush subnormal halves.
rule: [c:vector-data-load-and-store-functions, c:the-half-data-type]
matrix:
  T: [float, double]
  MODE, ROUNDING: [[default, rte], [rte, rte], [rtz, rtz], [rtp, rtp], [rtn, rtn]]
requires:
  - opencl >= 1.1
  - has(T)
  - (device.single_fp_config & CL_FP_INF_NAN) != 0
  - '"${MODE}" != "default" || (device.single_fp_config & CL_FP_ROUND_TO_NEAREST) != 0'
timeout: 5m
options: -I .. -DT=${T}
source: |
  #include "widths.h"
  #define STORE(N, F, MODE, value) SPELL(F, half, N, MODE)(value, get_global_id(0), out + ROW(N) * get_global_size(0))
  #define PACKED(N, MODE, y, z) STORE(N, vstore_, MODE, GET(N, a))
  #define ALIGNED(N, STEP, MODE) \
    if (get_global_id(0) < get_global_size(0) / STEP) \
      STORE(N, vstorea_, MODE, vload##N(0, a + STEP * get_global_id(0)));
  #define KERNELS(name, MODE) \
    WIDE_KERNEL packed_##name(global half *out, global const T *a) { FOR_WIDTHS(PACKED, MODE, , ) } \
    WIDE_KERNEL aligned_##name(global half *out, global const T *a) { \
      ALIGNED(2, 2, MODE) ALIGNED(3, 4, MODE) ALIGNED(4, 4, MODE) ALIGNED(8, 8, MODE) ALIGNED(16, 16, MODE) \
    }
  KERNELS(default, ) KERNELS(rte, _rte) KERNELS(rtz, _rtz) KERNELS(rtp, _rtp) KERNELS(rtn, _rtn)
let:
  COUNT: 768
  flushed_below: if(device.profile == "EMBEDDED_PROFILE", half.min_normal, 0)
buffers:
  near: half[COUNT] = edges(0)
  # Ties between neighbouring halves, and values just to either side of them.
  tie: T[COUNT] = near[i] / 2 + nextafter(near[i], half(0)) / 2
  a: >-
    T[COUNT] = if(i % 4 < 3, nextafter(tie[i], T(tie[i] * (i % 4))),
    if(i % 8 == 3, near[i], random(-1, 1) * exp2(random(-28, 18))))
  out: half[6][COUNT]
global: COUNT
local: 1
cases:
  - &packed
    name: packed
    run: packed_${MODE}(out, a)
    expect:
      out: >-
        if(a[j] != 0 && fabs(a[j]) < flushed_below, one_of(convert_half_${ROUNDING}(a[j]), 0.0, -0.0),
        convert_half_${ROUNDING}(a[j]))

  - name: aligned
    run: aligned_${MODE}(out, a)
    expect:
      out: >-
        if(i == 0, poison, if(i == 2 && j % 4 == 3, _,
        if(a[j] != 0 && fabs(a[j]) < flushed_below, one_of(convert_half_${ROUNDING}(a[j]), 0.0, -0.0),
        convert_half_${ROUNDING}(a[j]))))

  - <<: *packed
    name: special values
    buffers:
      a: T[COUNT] = if(i % 128 < 64, edges(0), cycle(65504, 65519, 65520, 65536, -65520, 0x1p-25, -0x1p-25))

  - {<<: *packed, name: many values, tags: [slow], let: {COUNT: 49152}}
