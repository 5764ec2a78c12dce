description: Each work-item makes its own number of trips through a loop, and leaves with the values of its last one.
rule: c:the-opencl-c-programming-language
source: |
  #define KERNEL(name) kernel void name(global const int *x, global int *out)
  #define IN x[get_global_id(0)]
  #define OUT out[get_global_id(0)]

  KERNEL(while_loop) { int left = IN; while (left > 0) OUT += left--; }
  KERNEL(do_loop) { int left = IN; do OUT += 1; while (--left > 0); }
  KERNEL(exits) {
    int trip;
    for (trip = 0; trip < 50; trip++) {
      if (trip % 3 == 0) continue;
      if (trip >= IN) break;
      OUT += 100;
    }
    OUT += trip;
  }
  KERNEL(triangle) { for (int a = 0; a < IN; a++) for (int b = a; b < IN; b += 2) OUT += 1; }
  KERNEL(rotation) {
    int a = 1, b = 2, c = 3;
    for (int trip = 0; trip < IN; trip++) { int first = a; a = b; b = c; c = first; }
    OUT = 100 * a + 10 * b + c;
  }
  KERNEL(wrapping_counter) { for (uchar at = 250; at != IN; at++) OUT += 1; }
  KERNEL(real_counter) { for (float at = 0; at < IN; at += 0.25f) OUT += 1; }
  KERNEL(long_sum) { for (int trip = 0; trip < 20000 + IN; trip++) OUT += x[trip % 64]; }
  #if __OPENCL_C_VERSION__ >= 200
  KERNEL(unrolled) {
    __attribute__((opencl_unroll_hint(4))) for (int trip = 0; trip < IN; trip++) OUT += x[trip];
    __attribute__((opencl_unroll_hint)) for (int trip = 0; trip < 3; trip++) OUT += 10000;
  }
  #endif
buffers:
  x: int[64] = i * 27 % 64
  out: int[64] = 0
global: 64
local: if(device.max_work_group_size >= 16, 16, 1)
cases:
  - name: while
    run: while_loop(x, out)
    expect: {out: "x[i] * (x[i] + 1) / 2"}
  - name: do-runs-at-least-once
    run: do_loop(x, out)
    expect: {out: "max(x[i], 1)"}
  - name: break-and-continue
    let:
      LAST: int[64] = min(50, x[i] + if(x[i] % 3 == 0, 1, 0))
    run: exits(x, out)
    expect: {out: "LAST[i] + 100 * count(trip % 3 != 0 && trip < LAST[i] for trip in 0..50)"}
  - name: nested
    run: triangle(x, out)
    expect: {out: "(x[i] + 1) * (x[i] + 1) / 4"}
  - name: values-change-places
    let: {ORDERS: [123, 231, 312]}
    run: rotation(x, out)
    expect: {out: "ORDERS[x[i] % 3]"}
  - name: wrapping-counter
    run: wrapping_counter(x, out)
    expect: {out: "x[i] + 6"}
  - name: real-counter
    run: real_counter(x, out)
    expect: {out: "4 * x[i]"}
  - name: long
    run: long_sum(x, out)
    global: 16
    expect:
      out[0..16]: (20000 + x[i]) / 64 * sum(x) + sum(if(n < (20000 + x[i]) % 64, x[n], 0) for n in 0..64)
  - name: unroll-hints
    rule: c:specifying-attribute-for-unrolling-loops
    requires: has("CL2.0") || has("CL3.0")
    options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
    run: unrolled(x, out)
    expect: {out: "30000 + sum(if(n < x[i], x[n], 0) for n in 0..64)"}
