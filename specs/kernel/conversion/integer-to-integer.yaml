description: >
  Between integer types, a conversion or a cast keeps the low bits, and one with _sat gives the nearest value.
  A rounding mode changes nothing.
rule: [c:explicit-conversions, c:out-of-range-behavior]
matrix:
  FROM: &integers [char, uchar, short, ushort, int, uint, long, ulong]
  TO: *integers
tags: ${if(FROM.bits == 16, "slow", "quick")}
requires: [opencl >= 1.1, has(FROM) && has(TO)]
timeout: 5m
source_file: kernels.cl
options: -I .. -DFROM=${FROM}
buffers:
  a: FROM[240] = if(i < 64, edges(0), random() >> (i % FROM.bits))
global: 240
local: 1
cases:
  - name: wrapped, saturated and cast
    options: -I .. -DFROM=${FROM} -DWITHOUT_MODES
    let:
      widths: [1, 2, 3, 4, 8, 16]
    buffers:
      wrapped: TO[6][240]
      saturated: TO[6][240]
      cast: TO[6][240]
    run: to_${TO}(wrapped, saturated, cast, a)
    expect:
      wrapped: TO(a[j])
      saturated: clamp(a[j], TO.min, TO.max)
      cast: TO(a[j - j % widths[i]])

  - name: with rounding modes
    tags: [slow]
    matrix:
      KERNEL, SAT: {wrapped: [to, false], saturated: [saturate_to, true]}
    buffers:
      plain: TO[6][240]
      rte: TO[6][240]
      rtz: TO[6][240]
      rtp: TO[6][240]
      rtn: TO[6][240]
    run: ${KERNEL}_${TO}(plain, rte, rtz, rtp, rtn, a)
    expect:
      plain: &same if(SAT, clamp(a[j], TO.min, TO.max), TO(a[j]))
      rte: *same
      rtz: *same
      rtp: *same
      rtn: *same
