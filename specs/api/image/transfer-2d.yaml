description: >-
  Every command on a 2D image or a 1D array moves exactly the pixels of its region, at the host's pitch, and leaves the
  rest alone.
requires: opencl >= 1.2
matrix:
  TYPE: {2D: CL_MEM_OBJECT_IMAGE2D, 1D array: CL_MEM_OBJECT_IMAGE1D_ARRAY}
  PIXEL, ORDER, CHANNEL:
    1 byte: [uchar, CL_R, CL_UNSIGNED_INT8]
    4 bytes: [uchar4, CL_RGBA, CL_UNSIGNED_INT8]
    16 bytes: [uint4, CL_RGBA, CL_UNSIGNED_INT32]
let:
  origin: "[3, 2, 0]"
  region: "[5, 4, 1]"
  row_pitch: 9 * sizeof(PIXEL)
  slice_pitch: if(TYPE == CL_MEM_OBJECT_IMAGE1D_ARRAY, row_pitch, 0)
images:
  picture: ${PIXEL}[7][11] = random() with ORDER, CHANNEL, TYPE

cases:
  - name: read into packed rows
    rule: clEnqueueReadImage
    host: &packed
      packed: ${PIXEL}[4][5] = random()
    call: clEnqueueReadImage(queue, picture, CL_TRUE, origin, region, ptr = packed)
    expect: {packed: "picture[i + 2][j + 3]"}

  - name: write from packed rows
    rule: clEnqueueWriteImage
    host: *packed
    call: clEnqueueWriteImage(queue, picture, CL_TRUE, origin, region, ptr = packed)
    expect:
      picture: if(i >= 2 && i < 6 && j >= 3 && j < 8, packed[i - 2][j - 3], picture[i][j])

  - name: read with a pitch
    rule: clEnqueueReadImage
    host: &padded
      padded: ${PIXEL}[5][9] = random()
    steps:
      - call: clEnqueueReadImage(queue, picture, CL_FALSE, origin, region, row_pitch, slice_pitch, padded)
      - call: clFinish()
        expect:
          padded: if(i < 4 && j < 5, picture[i + 2][j + 3], padded[i][j])

  - name: write with a pitch
    rule: clEnqueueWriteImage
    host: *padded
    call: clEnqueueWriteImage(queue, picture, CL_FALSE, origin, region, row_pitch, slice_pitch, padded)
    expect:
      picture: if(i >= 2 && i < 6 && j >= 3 && j < 8, padded[i - 2][j - 3], picture[i][j])

  - name: copy to a buffer
    rule: clEnqueueCopyImageToBuffer
    buffers: &line
      line: ${PIXEL}[30] = random()
    call: clEnqueueCopyImageToBuffer(queue, picture, line, origin, region, dst_offset = 6 * sizeof(PIXEL))
    expect:
      line: if(i >= 6 && i < 26, picture[(i - 6) / 5 + 2][(i - 6) % 5 + 3], line[i])

  - name: copy from a buffer
    rule: clEnqueueCopyBufferToImage
    buffers: *line
    call: clEnqueueCopyBufferToImage(queue, line, picture, 6 * sizeof(PIXEL), origin, region)
    expect:
      picture: if(i >= 2 && i < 6 && j >= 3 && j < 8, line[6 + 5 * (i - 2) + j - 3], picture[i][j])

  - name: copy
    rule: clEnqueueCopyImage
    images:
      copy: ${PIXEL}[6][13] = random() with ORDER, CHANNEL, TYPE
    call: clEnqueueCopyImage(queue, picture, copy, origin, [7, 1, 0], region)
    expect:
      copy: if(i >= 1 && i < 5 && j >= 7 && j < 12, picture[i + 1][j - 4], copy[i][j])

  - name: fill
    rule: clEnqueueFillImage
    call: clEnqueueFillImage(queue, picture, uint4(1, 2, 3, 4), origin, region)
    expect:
      picture: if(i >= 2 && i < 6 && j >= 3 && j < 8, 1 + lane, picture[i][j])

  - name: map
    rule: clEnqueueMapImage
    steps:
      - call: mapped = clEnqueueMapImage(queue, picture, origin = origin, region = region)
        expect: {mapped: "picture[i + 2][j + 3]"}
      - write: {mapped: 10 * i + j}
        call: clEnqueueUnmapMemObject(queue, picture, mapped)
        expect:
          picture: if(i >= 2 && i < 6 && j >= 3 && j < 8, 10 * (i - 2) + j - 3, picture[i][j])
