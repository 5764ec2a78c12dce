description: >-
  A copy may stay within one buffer if its two ranges share no byte, and it ignores the access flags of both buffers.
rule: clEnqueueCopyBuffer
buffers:
  data: uchar[64] = random()

cases:
  - name: between neighbouring ranges
    matrix:
      FROM, TO: [[5, 18], [18, 5]]
    call: clEnqueueCopyBuffer(queue, data, data, FROM, TO, size = 13)
    expect:
      data: if(i >= TO && i < TO + 13, data[FROM + i - TO], data[i])

  - name: between overlapping ranges
    matrix:
      FROM, TO: [[5, 5], [5, 17], [17, 5]]
    call: clEnqueueCopyBuffer(queue, data, data, FROM, TO, size = 13)
    error: CL_MEM_COPY_OVERLAP
    expect: {data: data}

  - name: whatever the flags
    requires: opencl >= 1.2
    matrix:
      FLAG: [CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY, CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY, CL_MEM_HOST_NO_ACCESS]
    buffers:
      between: uchar[64] with FLAG
      copy: uchar[64]
    steps:
      - call: clEnqueueCopyBuffer(queue, data, between)
      - call: clEnqueueCopyBuffer(queue, between, copy)
        expect: {copy: data}

  - name: many megabytes
    buffers:
      large: uint[1 << 20] = i
      copy: uint[1 << 20] = 0
    call: clEnqueueCopyBuffer(queue, large, copy, src_offset = 4 * 3, dst_offset = 4 * 1)
    expect:
      copy: if(i >= 1 && i < (1 << 20) - 2, i + 2, 0)
