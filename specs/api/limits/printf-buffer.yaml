description: >-
  Output that fills most of the printf buffer arrives whole, and the next launch has all the room again. A quarter is
  left for what the driver keeps beside the text.
rule: [CL_DEVICE_PRINTF_BUFFER_SIZE, c:printf-output-synchronization]
requires: opencl >= 1.2
let:
  FILLER: join(["0123456789" for n in 0..25], "")
  # Lines of 256 bytes. Of a buffer beyond 2 MiB, only that much is used.
  COUNT: min(device.printf_buffer_size, 2 << 20) / 256 * 3 / 4
source: |
  kernel void talk(int first, int count) {
    for (int n = first; n < first + count; n++) printf("%d${FILLER}\n", n);
  }
steps:
  - for: first in [10000, 20000]
    steps:
      - run: talk(int(first), int(COUNT))
        stdout: ${join([join([first + n, FILLER, "\n"], "") for n in 0..COUNT], "")}
