description: printf returns 0, prints values that are only known at run time, and loses no work-item's output.
rule: c:printf
requires: opencl >= 1.2
source: |
  kernel void succeed(global int *status) { *status = printf("some text\n"); }
  kernel void count(global const int *x, int length) {
    for (int at = 0; at < length; at++)
      if (x[at] % 2) printf("odd %d;", x[at]); else printf("even %.1f;", x[at] * 0.5f);
  }
  kernel void everyone() { printf("%c", (int)('a' + get_global_id(0) % 2)); }
  kernel void point(global int *x) {
    printf("%p\n%p\n%p\n", (global void *)x, (global void *)x, (global void *)(x + 1));
  }
cases:
  - name: result
    buffers: {status: "int[1]"}
    run: succeed(status)
    expect: {status: 0}
  - name: in-program-order
    rule: c:printf-output-synchronization
    buffers: {x: "int[4] = 3, 8, 10, -5"}
    steps:
      - {run: "count(x, int(4))", stdout: odd 3;even 4.0;even 5.0;odd -5;}
      - {run: "count(x, int(1))", stdout: odd 3;}
  - name: every-work-item
    rule: c:printf-output-synchronization
    let:
      # A driver may keep more than the character for each call.
      PAIRS: min(256, device.printf_buffer_size / 128)
    run: everyone()
    global: 2 * PAIRS
    check: ['matches(stdout, "^(b*a){${PAIRS}}b*$")', len(stdout) == 2 * PAIRS]
  - name: pointers
    description: How a pointer is written is the driver's choice, but it is of use only if it tells pointers apart.
    tags: [advisory]
    rule: c:printf-format-string
    buffers: {x: "int[2]"}
    run: point(x)
    check: ["lines(stdout)[0] == lines(stdout)[1]", "lines(stdout)[0] != lines(stdout)[2]"]
