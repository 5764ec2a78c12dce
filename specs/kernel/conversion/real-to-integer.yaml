description: >
  A real becomes an integer by the named rounding mode, or else toward zero. With _sat, what is out of range gives the
  nearest value and, from OpenCL 3.1, a NaN gives 0; without it, their results are the driver's choice.
rule: c:rounding-modes
matrix:
  FROM: [float, double, half]
  TO: [char, uchar, short, ushort, int, uint, long, ulong]
tags: ${if(FROM == double && TO.min == 0, "slow", "quick")}
requires:
  - opencl >= 1.1
  - has(FROM) && has(TO)
  - (if(FROM == half, device.half_fp_config, device.single_fp_config) & CL_FP_INF_NAN) != 0
timeout: 5m
source_file: kernels.cl
options: -I .. -DFROM=${FROM}
let:
  COUNT: 384
  end: TO.max + 1
buffers:
  # Special values but NaN; quarters around the limits; small quarters, which make ties; values of every size.
  a: >-
    FROM[COUNT] = if(i < 64, fmax(edges(0), -inf),
    if(i < 128, if(i < 96, TO.min, TO.max) + (i % 32 - 16) / 4.0,
    if(i < 256, rint(random(-600, 600)) / 4, random(-1, 1) * exp2(random(0, TO.bits + 1)))))
  plain: TO[6][COUNT]
  rte: TO[6][COUNT]
  rtz: TO[6][COUNT]
  rtp: TO[6][COUNT]
  rtn: TO[6][COUNT]
global: COUNT
local: 1
cases:
  - &plain
    name: in range
    run: to_${TO}(plain, rte, rtz, rtp, rtn, a)
    expect:
      plain: &truncated if(trunc(a[j]) >= TO.min && trunc(a[j]) < end, convert_${TO}(a[j]), _)
      rte: if(rint(a[j]) >= TO.min && rint(a[j]) < end, convert_${TO}_rte(a[j]), _)
      rtz: *truncated
      rtp: if(ceil(a[j]) >= TO.min && ceil(a[j]) < end, convert_${TO}_rtp(a[j]), _)
      rtn: if(floor(a[j]) >= TO.min && floor(a[j]) < end, convert_${TO}_rtn(a[j]), _)

  - &saturated
    name: saturated
    rule: [c:rounding-modes, c:out-of-range-behavior]
    run: saturate_to_${TO}(plain, rte, rtz, rtp, rtn, a)
    expect:
      plain: convert_${TO}_sat(a[j])
      rte: convert_${TO}_sat_rte(a[j])
      rtz: convert_${TO}_sat_rtz(a[j])
      rtp: convert_${TO}_sat_rtp(a[j])
      rtn: convert_${TO}_sat_rtn(a[j])

  - <<: *saturated
    name: saturated NaN
    description: Earlier versions only recommend 0, so there just the lanes beside a NaN are judged.
    buffers:
      a: FROM[COUNT] = cycle(nan, -nan, 1)
    expect:
      plain: &zero_for_nan if(isnan(a[j]), if(opencl >= 3.1, 0, _), 1)
      rte: *zero_for_nan
      rtz: *zero_for_nan
      rtp: *zero_for_nan
      rtn: *zero_for_nan

  - {<<: *plain, name: many in range, tags: [slow], let: {COUNT: 24576}}
  - {<<: *saturated, name: many saturated, tags: [slow], let: {COUNT: 24576}}
