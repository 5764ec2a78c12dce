description: A conversion to a real type is correctly rounded by the named mode, or else to nearest even.
rule: [c:explicit-conversions, c:rounding-modes]
matrix:
  TO: [float, double, half]
tags: ${if(FROM.bits < 32 && FROM != half && TO == double, "slow", "quick")}
requires:
  - opencl >= 1.1
  - has(FROM) && has(TO)
  - (if(FROM == half || TO == half, device.half_fp_config, device.single_fp_config) & CL_FP_INF_NAN) != 0
  - (if(TO == half, device.half_fp_config, device.single_fp_config) & CL_FP_ROUND_TO_NEAREST) != 0
timeout: 5m
source_file: kernels.cl
options: -I .. -DFROM=${FROM} -DTO_REALS
let:
  COUNT: 480
buffers:
  plain: TO[6][COUNT]
  rte: TO[6][COUNT]
  rtz: TO[6][COUNT]
  rtp: TO[6][COUNT]
  rtn: TO[6][COUNT]
run: to_${TO}(plain, rte, rtz, rtp, rtn, a)
global: COUNT
local: 1
expect:
  plain: convert_${TO}(a[j])
  rte: convert_${TO}_rte(a[j])
  rtz: convert_${TO}_rtz(a[j])
  rtp: convert_${TO}_rtp(a[j])
  rtn: convert_${TO}_rtn(a[j])
cases:
  - &integer
    name: from an integer
    matrix:
      FROM: [char, uchar, short, ushort, int, uint, long, ulong]
    buffers:
      a: FROM[COUNT] = if(i < 64, edges(0), random() >> (i % FROM.bits))

  - &real
    name: from a real
    matrix:
      FROM: [float, double, half]
    buffers:
      near: TO[COUNT] = random()
      # Ties between neighbours of the result's type, and values just to either side of them.
      tie: FROM[COUNT] = near[i] / 2 + nextafter(near[i], TO(0)) / 2
      a: FROM[COUNT] = if(i < 96, edges(0), nextafter(tie[i], FROM(tie[i] * (i % 3))))

  - {<<: *integer, name: from many integers, tags: [slow], let: {COUNT: 24576}}
  - {<<: *real, name: from many reals, tags: [slow], let: {COUNT: 24576}}
