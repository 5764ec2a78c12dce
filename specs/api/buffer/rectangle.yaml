description: >-
  A rectangular transfer finds each side's rows by that side's own origin and pitches, and touches nothing between them.
rule: clEnqueueCopyBufferRect
requires: opencl >= 1.1
buffers:
  data: uchar[6][7][11] = random()

cases:
  - name: read a box
    rule: clEnqueueReadBufferRect
    matrix: &blocking
      BLOCKING: [CL_TRUE, CL_FALSE]
    host: &room
      room: uchar[7][9][13] = random()
    steps:
      - call: >-
          clEnqueueReadBufferRect(queue, data, BLOCKING, buffer_origin = [3, 2, 1], host_origin = [6, 4, 2],
          region = [5, 4, 3], buffer_row_pitch = 11, buffer_slice_pitch = 7 * 11, host_row_pitch = 13,
          host_slice_pitch = 9 * 13, ptr = room)
      - &finish
        when: BLOCKING == CL_FALSE
        call: clFinish()
      - expect:
          room: if(i >= 2 && i < 5 && j >= 4 && j < 8 && k >= 6 && k < 11, data[i - 1][j - 2][k - 3], room[i][j][k])

  - name: write a box
    rule: clEnqueueWriteBufferRect
    matrix: *blocking
    host: *room
    steps:
      - call: >-
          clEnqueueWriteBufferRect(queue, data, BLOCKING, buffer_origin = [3, 2, 1], host_origin = [6, 4, 2],
          region = [5, 4, 3], buffer_row_pitch = 11, buffer_slice_pitch = 7 * 11, host_row_pitch = 13,
          host_slice_pitch = 9 * 13, ptr = room)
      - *finish
      - expect:
          data: if(i >= 1 && i < 4 && j >= 2 && j < 6 && k >= 3 && k < 8, room[i + 1][j + 2][k + 3], data[i][j][k])

  - name: copy a box
    buffers:
      copy: uchar[7][9][13] = random()
    call: >-
      clEnqueueCopyBufferRect(queue, data, copy, src_origin = [3, 2, 1], dst_origin = [6, 4, 2], region = [5, 4, 3],
      src_row_pitch = 11, src_slice_pitch = 7 * 11, dst_row_pitch = 13, dst_slice_pitch = 9 * 13)
    expect:
      copy: if(i >= 2 && i < 5 && j >= 4 && j < 8 && k >= 6 && k < 11, data[i - 1][j - 2][k - 3], copy[i][j][k])
      data: data

  - name: read the last corner into packed rows
    rule: clEnqueueReadBufferRect
    host: &packed
      packed: uchar[3][4][5] = random()
    call: >-
      clEnqueueReadBufferRect(queue, data, buffer_origin = [6, 3, 3], buffer_row_pitch = 11, buffer_slice_pitch = 77,
      ptr = packed)
    expect:
      packed: data[i + 3][j + 3][k + 6]

  - name: write the last corner from packed rows
    rule: clEnqueueWriteBufferRect
    host: *packed
    call: >-
      clEnqueueWriteBufferRect(queue, data, buffer_origin = [6, 3, 3], buffer_row_pitch = 11, buffer_slice_pitch = 77,
      ptr = packed)
    expect: &corner
      data: if(i >= 3 && j >= 3 && k >= 6, packed[i - 3][j - 3][k - 6], data[i][j][k])

  - name: copy the last corner into packed rows
    buffers: *packed
    call: clEnqueueCopyBufferRect(queue, data, packed, src_origin = [6, 3, 3], src_row_pitch = 11, src_slice_pitch = 77)
    expect:
      packed: data[i + 3][j + 3][k + 6]

  - name: copy the last corner from packed rows
    buffers: *packed
    call: clEnqueueCopyBufferRect(queue, packed, data, dst_origin = [6, 3, 3], dst_row_pitch = 11, dst_slice_pitch = 77)
    expect: *corner

  - name: a read's slice pitches follow from its row pitches
    rule: clEnqueueReadBufferRect
    host: &wider
      wider: uchar[4][7][13] = random()
    call: >-
      clEnqueueReadBufferRect(queue, data, buffer_origin = [3, 0, 2], host_origin = [1, 0, 1], region = [5, 7, 3],
      buffer_row_pitch = 11, host_row_pitch = 13, ptr = wider)
    expect: &widened
      wider: if(i >= 1 && k >= 1 && k < 6, data[i + 1][j][k + 2], wider[i][j][k])

  - name: a write's slice pitches follow from its row pitches
    rule: clEnqueueWriteBufferRect
    host: *wider
    call: >-
      clEnqueueWriteBufferRect(queue, data, buffer_origin = [3, 0, 2], host_origin = [1, 0, 1], region = [5, 7, 3],
      buffer_row_pitch = 11, host_row_pitch = 13, ptr = wider)
    expect:
      data: if(i >= 2 && i < 5 && k >= 3 && k < 8, wider[i - 1][j][k - 2], data[i][j][k])

  - name: a copy's slice pitches follow from its row pitches
    buffers: *wider
    call: >-
      clEnqueueCopyBufferRect(queue, data, wider, src_origin = [3, 0, 2], dst_origin = [1, 0, 1], region = [5, 7, 3],
      src_row_pitch = 11, dst_row_pitch = 13)
    expect: *widened

  - name: a buffer's pitches follow from the region
    rule: [clEnqueueReadBufferRect, clEnqueueWriteBufferRect]
    host:
      slices: uchar[2][7][11] = random()
    steps:
      - call: clEnqueueWriteBufferRect(queue, data, buffer_origin = [0, 0, 3], ptr = slices)
        expect:
          data: if(i == 3 || i == 4, slices[i - 3][j][k], data[i][j][k])
      - call: clEnqueueReadBufferRect(queue, data, buffer_origin = [0, 0, 1], ptr = slices)
        expect:
          slices: data[i + 1][j][k]

  - name: copy between interleaved boxes of one buffer
    rule: [clEnqueueCopyBufferRect, check-copy-overlap]
    matrix:
      X, Y, Z: [[4, 0, 0], [0, 3, 0], [0, 0, 2], [4, 1, 1]]
    call: >-
      clEnqueueCopyBufferRect(queue, data, data, dst_origin = [X, Y, Z], region = [4, 3, 2],
      src_row_pitch = 11, src_slice_pitch = 77, dst_row_pitch = 11, dst_slice_pitch = 77)
    expect:
      data: >-
        if(i >= Z && i < Z + 2 && j >= Y && j < Y + 3 && k >= X && k < X + 4, data[i - Z][j - Y][k - X], data[i][j][k])

  - name: copy between overlapping boxes of one buffer
    rule: [clEnqueueCopyBufferRect, check-copy-overlap]
    matrix:
      FROM, TO: [[[0, 0, 0], [0, 0, 0]], [[0, 0, 0], [3, 2, 1]], [[3, 2, 1], [0, 0, 0]], [[3, 0, 1], [0, 2, 0]]]
    call: >-
      clEnqueueCopyBufferRect(queue, data, data, FROM, TO, region = [4, 3, 2],
      src_row_pitch = 11, src_slice_pitch = 77, dst_row_pitch = 11, dst_slice_pitch = 77)
    error: CL_MEM_COPY_OVERLAP

  - name: copy within one buffer with different pitches
    call: >-
      clEnqueueCopyBufferRect(queue, data, data, dst_origin = [0, 0, 3], region = [4, 3, 2],
      src_row_pitch = 11, src_slice_pitch = 77, dst_row_pitch = 8, dst_slice_pitch = 80)
    error: CL_INVALID_VALUE
