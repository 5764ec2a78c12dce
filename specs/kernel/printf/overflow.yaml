description: >
  A launch that prints more than the buffer holds may lose output. It should still finish and leave other memory alone,
  though the specification does not say what happens.
tags: [advisory]
rule: [c:printf, CL_DEVICE_PRINTF_BUFFER_SIZE]
requires: [opencl >= 1.2, device.printf_buffer_size <= 16 << 20]
timeout: 5m
source: |
  // A call takes at least 64 bytes, whether the driver keeps its text or its arguments.
  kernel void flood(global int *x, int count) {
    for (int at = 0; at < count; at++) {
      printf("%v16hlx %d\n", (uint16)(0x100 + at % 256), at % 10);
      x[512] += 1;
    }
  }
let:
  COUNT: device.printf_buffer_size / 64 + 16
buffers:
  x: int[1024] = 0
run: flood(x, int(COUNT))
expect:
  x: if(i == 512, COUNT, 0)
