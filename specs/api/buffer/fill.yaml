description: >-
  clEnqueueFillBuffer repeats a pattern of any vector's size over exactly its range, and takes the pattern at once.
rule: clEnqueueFillBuffer
requires: opencl >= 1.2
buffers:
  data: uchar[2048] = random()

cases:
  - name: every pattern size
    # No pattern may be larger than the largest vector.
    requires: SIZE <= sizeof(int16) || has(long) || has(double)
    matrix:
      SIZE: [1, 2, 4, 8, 16, 32, 64, 128]
      FIRST, COUNT: [[3, 7], [0, 2048 / SIZE], [5, 1]]
    host:
      pattern: uchar[SIZE] = random()
    call: clEnqueueFillBuffer(queue, data, pattern, offset = FIRST * SIZE, size = COUNT * SIZE)
    expect:
      data: if(i >= FIRST * SIZE && i < (FIRST + COUNT) * SIZE, pattern[i % SIZE], data[i])

  - name: the pattern may be reused at once
    host:
      pattern: uchar[4] = 1, 2, 3, 4
    steps:
      - call: gate = clCreateUserEvent()
      - call: clEnqueueFillBuffer(queue, data, pattern, event_wait_list = gate)
      - write: {pattern: 0}
        call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect:
          data: cycle(1, 2, 3, 4)

  - name: whatever the flags
    matrix:
      FLAG: [CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY, CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_NO_ACCESS, CL_MEM_USE_HOST_PTR]
    buffers:
      data: float[16] = i with FLAG
    call: clEnqueueFillBuffer(queue, data, float(-2.5), offset = 4 * 3)
    expect:
      data: if(i >= 3, -2.5, i)

  - name: no pattern
    call: clEnqueueFillBuffer(queue, data, NULL, pattern_size = 4)
    error: CL_INVALID_VALUE

  - name: a pattern size that no type has
    matrix:
      SIZE: [0, 3, 12, 256]
    host:
      pattern: uchar[256] = i
    call: clEnqueueFillBuffer(queue, data, pattern, SIZE, size = 768)
    error: CL_INVALID_VALUE

  - name: part of a pattern
    matrix:
      START, SIZE: [[4, 16], [8, 20]]
    call: clEnqueueFillBuffer(queue, data, int2(1, 2), offset = START, size = SIZE)
    error: CL_INVALID_VALUE
    expect: {data: data}
