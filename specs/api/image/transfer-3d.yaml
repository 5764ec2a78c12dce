description: >-
  Every command on a 3D image or a 2D array moves exactly the pixels of its box, at the host's pitches, and leaves the
  rest alone.
requires: opencl >= 1.2
matrix:
  TYPE: [CL_MEM_OBJECT_IMAGE3D, CL_MEM_OBJECT_IMAGE2D_ARRAY]
let:
  origin: "[3, 2, 1]"
  region: "[5, 4, 3]"
images:
  picture: uchar4[6][7][11] = random() with CL_RGBA, CL_UNSIGNED_INT8, TYPE

cases:
  - name: read
    rule: clEnqueueReadImage
    matrix: &pitches
      ROW_PITCH, SLICE_PITCH, COLUMNS, ROWS:
        packed: [0, 0, 5, 4]
        row pitch: [4 * 9, 0, 9, 4]
        slice pitch: [0, 4 * 5 * 6, 5, 6]
        both pitches: [4 * 9, 4 * 9 * 6, 9, 6]
    host: &room
      room: uchar4[4][ROWS][COLUMNS] = random()
    call: clEnqueueReadImage(queue, picture, CL_TRUE, origin, region, ROW_PITCH, SLICE_PITCH, room)
    expect:
      room: if(i < 3 && j < 4 && k < 5, picture[i + 1][j + 2][k + 3], room[i][j][k])

  - name: write
    rule: clEnqueueWriteImage
    matrix: *pitches
    host: *room
    call: clEnqueueWriteImage(queue, picture, CL_TRUE, origin, region, ROW_PITCH, SLICE_PITCH, room)
    expect:
      picture: if(i >= 1 && i < 4 && j >= 2 && j < 6 && k >= 3 && k < 8, room[i - 1][j - 2][k - 3], picture[i][j][k])

  - name: copy to a buffer
    rule: clEnqueueCopyImageToBuffer
    buffers: &slices
      slices: uchar4[6][4][5] = random()
    call: clEnqueueCopyImageToBuffer(queue, picture, slices, origin, region, dst_offset = 2 * 4 * 5 * 4)
    expect:
      slices: if(i >= 2 && i < 5, picture[i - 1][j + 2][k + 3], slices[i][j][k])

  - name: copy from a buffer
    rule: clEnqueueCopyBufferToImage
    buffers: *slices
    call: clEnqueueCopyBufferToImage(queue, slices, picture, 2 * 4 * 5 * 4, origin, region)
    expect:
      picture: if(i >= 1 && i < 4 && j >= 2 && j < 6 && k >= 3 && k < 8, slices[i + 1][j - 2][k - 3], picture[i][j][k])

  - name: copy
    rule: clEnqueueCopyImage
    matrix:
      TO: [CL_MEM_OBJECT_IMAGE3D, CL_MEM_OBJECT_IMAGE2D_ARRAY]
    images:
      copy: uchar4[7][9][13] = random() with CL_RGBA, CL_UNSIGNED_INT8, TO
    call: clEnqueueCopyImage(queue, picture, copy, origin, [6, 4, 2], region)
    expect:
      copy: if(i >= 2 && i < 5 && j >= 4 && j < 8 && k >= 6 && k < 11, picture[i - 1][j - 2][k - 3], copy[i][j][k])

  - name: fill
    rule: clEnqueueFillImage
    call: clEnqueueFillImage(queue, picture, uint4(1, 2, 3, 4), origin, region)
    expect:
      picture: if(i >= 1 && i < 4 && j >= 2 && j < 6 && k >= 3 && k < 8, uchar4(1, 2, 3, 4), picture[i][j][k])

  - name: map
    rule: clEnqueueMapImage
    steps:
      - call: mapped = clEnqueueMapImage(queue, picture, origin = origin, region = region)
        expect: {mapped: "picture[i + 1][j + 2][k + 3]"}
      - write: {mapped: "uchar4(i + 1, j + 2, k + 3, 9)"}
        call: clEnqueueUnmapMemObject(queue, picture, mapped)
        expect:
          picture: if(i >= 1 && i < 4 && j >= 2 && j < 6 && k >= 3 && k < 8, uchar4(i, j, k, 9), picture[i][j][k])
