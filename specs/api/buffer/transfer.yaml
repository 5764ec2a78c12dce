description: >-
  Reads, writes and copies move exactly the bytes between an offset and a size, and leave those around them alone.
matrix:
  START, SIZE: [[0, 5000], [0, 1], [4999, 1], [3, 61], [20, 12], [129, 4099]]
buffers:
  data: uchar[5000] = random()

cases:
  - name: read
    rule: clEnqueueReadBuffer
    matrix:
      BLOCKING: [CL_TRUE, CL_FALSE]
    host:
      got: uchar[5010] = random()
    steps:
      - call: clEnqueueReadBuffer(queue, data, BLOCKING, START, SIZE, address(got[5]))
      - &finish
        when: BLOCKING == CL_FALSE
        call: clFinish()
      - expect:
          got: if(i >= 5 && i < 5 + SIZE, data[START + i - 5], got[i])
          data: data

  - name: write
    rule: clEnqueueWriteBuffer
    matrix:
      BLOCKING: [CL_TRUE, CL_FALSE]
    host:
      fresh: uchar[5010] = random()
    steps:
      - call: clEnqueueWriteBuffer(queue, data, BLOCKING, START, SIZE, address(fresh[5]))
      - *finish
      - expect:
          data: if(i >= START && i < START + SIZE, fresh[5 + i - START], data[i])
          fresh: fresh

  - name: copy
    rule: clEnqueueCopyBuffer
    matrix:
      TO: [0, 7]
    buffers:
      copy: uchar[5007] = random()
    call: clEnqueueCopyBuffer(queue, data, copy, src_offset = START, dst_offset = TO, size = SIZE)
    expect:
      copy: if(i >= TO && i < TO + SIZE, data[START + i - TO], copy[i])
      data: data
