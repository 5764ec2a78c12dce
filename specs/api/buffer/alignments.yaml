description: >-
  Transfers are exact at every alignment of their two ends and their length, which drivers split into a head, a middle
  of wide words and a tail.
requires: opencl >= 1.2
rule: ${CALL}
let:
  sizes: "[1, 2, 3, 4, 7, 8, 15, 16, 17, 63, 64, 65, 130, 192]"
  shifts: "[0, 1, 2, 3, 4, 8, 15, 16]"
  # Each transfer has a slot of 256 bytes to itself.
  slots: 14 * 8 * 8
functions:
  size(n): sizes[n / 64]
  from(n): 256 * n + shifts[n % 8]
  to(n): 256 * n + shifts[n / 8 % 8]
  at(x): "[x, 0, 0]"
  row(n): "[size(n), 1, 1]"
host:
  bytes: uchar[256 * slots] = random()
  got: uchar[256 * slots] = 0
buffers:
  full: uchar[256 * slots] = bytes
  data: uchar[256 * slots] = 0
matrix:
  CALL, TARGET, ARGUMENTS:
    read: [clEnqueueReadBuffer, got, "full, CL_FALSE, from(n), size(n), address(got[to(n)])"]
    write: [clEnqueueWriteBuffer, data, "data, CL_FALSE, to(n), size(n), address(bytes[from(n)])"]
    copy: [clEnqueueCopyBuffer, data, "full, data, from(n), to(n), size(n)"]
    read-rect: [clEnqueueReadBufferRect, got, "full, CL_FALSE, at(from(n)), region = row(n), ptr = address(got[to(n)])"]
    write-rect:
      [clEnqueueWriteBufferRect, data, "data, CL_FALSE, at(to(n)), region = row(n), ptr = address(bytes[from(n)])"]
    fill: [clEnqueueFillBuffer, data, "data, uchar(9), 1, to(n), size(n)"]
steps:
  - for: n in 0..slots
    steps:
      - call: ${CALL}(queue, ${ARGUMENTS})
  - call: clFinish()
    expect:
      ${TARGET}: >-
        if(i < to(i / 256) || i >= to(i / 256) + size(i / 256), 0,
        if("${CALL}" == "clEnqueueFillBuffer", 9, bytes[i - to(i / 256) + from(i / 256)]))
