description: A fill keeps every bit of a pattern that a driver might take for a shorter one, for zero or for a number.
requires: opencl >= 1.2
rule: clEnqueueFillBuffer
matrix:
  SIZE: [2, 4, 8, 16, 32, 64, 128]
buffers:
  data: uchar[5 * SIZE]
host:
  pattern: uchar[SIZE] = 0
steps:
  - for: odd_one in [0, SIZE / 2 - 1, SIZE / 2, SIZE - 1]
    steps:
      # The last two make signalling NaNs and negative zeros.
      - for: bytes in [[0, 0], [0, 1], [90, 91], [255, 255], [255, 0xF1], [255, 0x81], [0, 0x80]]
        steps:
          - write: {data: 33, pattern: "bytes[if(i == odd_one, 1, 0)]"}
            call: clEnqueueFillBuffer(queue, data, pattern, SIZE, SIZE, 3 * SIZE)
            expect:
              data: if(i >= SIZE && i < 4 * SIZE, pattern[i % SIZE], 33)
