description: Commands of one kind that are pending together each keep their own range, pattern and host memory.
requires: opencl >= 1.2
rule: ${CALL}
buffers:
  data: uchar[256] = 0
  fresh: uchar[256] = random()
host:
  room: uchar[256] = fresh
  got: uchar[256] = 0
  place: size_t[3] = 0
  extent: size_t[3] = 1
  pattern: uchar[16] = 0
setup:
  - call: gate = clCreateUserEvent()
  - call: clEnqueueBarrierWithWaitList(event_wait_list = gate)
procedures:
  open():
    - call: clSetUserEventStatus(gate, CL_COMPLETE)
    - call: clFinish()

cases:
  # Each turn takes n + 1 bytes at 16 * n. The arrays that describe it are changed as soon as the call returns.
  - name: transfers
    matrix:
      CALL, TARGET, ARGUMENTS:
        read: [clEnqueueReadBuffer, got, "fresh, CL_FALSE, 16 * n, n + 1, address(got[16 * n])"]
        write: [clEnqueueWriteBuffer, data, "data, CL_FALSE, 16 * n, n + 1, address(room[16 * n])"]
        copy: [clEnqueueCopyBuffer, data, "fresh, data, 16 * n, 16 * n, n + 1"]
        read-rect: [clEnqueueReadBufferRect, got, "fresh, CL_FALSE, place, place, extent, ptr = got"]
        write-rect: [clEnqueueWriteBufferRect, data, "data, CL_FALSE, place, place, extent, ptr = room"]
        copy-rect: [clEnqueueCopyBufferRect, data, "fresh, data, place, place, extent"]
    steps:
      - for: n in 0..16
        steps:
          - write: {"place[0]": 16 * n, "extent[0]": n + 1}
            call: ${CALL}(queue, ${ARGUMENTS})
      - write: {"place[0]": 0, "extent[0]": 1}
      - do: open()
        expect:
          ${TARGET}: if(i % 16 <= i / 16, fresh[i], 0)

  - name: fills
    matrix:
      CALL, SIZES:
        one-size: [clEnqueueFillBuffer, "[4, 4, 4, 4]"]
        growing: [clEnqueueFillBuffer, "[1, 2, 8, 16]"]
        shrinking: [clEnqueueFillBuffer, "[16, 8, 2, 1]"]
    steps:
      - for: n in 0..4
        steps:
          - write: {pattern: 16 * n + i + 1}
            call: ${CALL}(queue, data, pattern, SIZES[n], 64 * n, 48)
      - do: open()
        expect:
          data: if(i % 64 < 48, 16 * (i / 64) + i % SIZES[i / 64] + 1, 0)

  - name: fills whose patterns start alike
    rule: clEnqueueFillBuffer
    steps:
      - for: n in 0..4
        steps:
          - write: {pattern: "if(i < 15, 5, n)"}
            call: clEnqueueFillBuffer(queue, data, pattern, 16, 64 * n, 64)
      - do: open()
        expect:
          data: if(i % 16 < 15, 5, i / 64)

  - name: fills over each other
    rule: clEnqueueFillBuffer
    steps:
      - for: n in 0..8
        steps:
          - call: clEnqueueFillBuffer(queue, data, uchar(7 - n), 1, 16 * n, 256 - 32 * n)
      - do: open()
        expect:
          data: 7 - min(i, 255 - i) / 16

  - name: copies that feed each other
    rule: clEnqueueCopyBuffer
    steps:
      - call: clEnqueueCopyBuffer(queue, fresh, data, 0, 0, 16)
      - for: n in 1..16
        steps:
          - call: clEnqueueCopyBuffer(queue, data, data, 16 * (n - 1), 16 * n, 16)
      - do: open()
        expect: {data: "fresh[i % 16]"}
