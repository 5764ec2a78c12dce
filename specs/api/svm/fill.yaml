description: >-
  clEnqueueSVMMemFill repeats a pattern of any vector's size over exactly its range, which must be aligned to the
  pattern.
rule: clEnqueueSVMMemFill
requires: opencl >= 2.0
svm:
  shared: uchar[2048] = random()

cases:
  - name: every pattern size
    # No pattern may be larger than the largest vector.
    requires: SIZE <= sizeof(int16) || has(long) || has(double)
    matrix:
      SIZE: [1, 2, 4, 8, 16, 32, 64, 128]
    host:
      pattern: uchar[SIZE] = random()
    call: clEnqueueSVMMemFill(queue, address(shared[3 * SIZE]), pattern, size = 7 * SIZE)
    expect:
      shared: if(i >= 3 * SIZE && i < 10 * SIZE, pattern[i % SIZE], shared[i])

  - name: the pattern may be reused at once
    host:
      pattern: uchar[4] = 1, 2, 3, 4
    steps:
      - call: gate = clCreateUserEvent()
      - call: clEnqueueSVMMemFill(queue, shared, pattern, event_wait_list = gate)
      - write: {pattern: 0}
        call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect:
          shared: cycle(1, 2, 3, 4)

  - name: wrong arguments
    matrix:
      POINTER, PATTERN, PATTERN_SIZE, SIZE:
        no pointer: [NULL, pattern, 4, 768]
        misaligned: ["address(shared[2])", pattern, 4, 768]
        no pattern: [shared, NULL, 4, 768]
        a pattern of 0: [shared, pattern, 0, 768]
        a pattern of 12: [shared, pattern, 12, 768]
        a pattern of 256: [shared, pattern, 256, 768]
        part of a pattern: [shared, pattern, 4, 766]
    host:
      pattern: uchar[256] = i
    call: clEnqueueSVMMemFill(queue, POINTER, PATTERN, PATTERN_SIZE, SIZE)
    error: CL_INVALID_VALUE
