description: >-
  Images of one format are copied between any types, and within one image if the regions share no pixel. Other copies
  are refused.
rule: clEnqueueCopyImage
requires: opencl >= 1.2
images:
  plane: uchar4[7][9] = random() with CL_RGBA, CL_UNORM_INT8

cases:
  - name: a plane into a slice
    matrix: &deep
      TYPE: [CL_MEM_OBJECT_IMAGE3D, CL_MEM_OBJECT_IMAGE2D_ARRAY]
    images: &volume
      volume: uchar4[4][6][11] = random() with CL_RGBA, CL_UNORM_INT8, TYPE
    call: clEnqueueCopyImage(queue, plane, volume, [1, 3, 0], [4, 1, 2], [5, 3, 1])
    expect:
      volume: if(i == 2 && j >= 1 && j < 4 && k >= 4 && k < 9, plane[j + 2][k - 3], volume[i][j][k])

  - name: a slice into a plane
    matrix: *deep
    images: *volume
    call: clEnqueueCopyImage(queue, volume, plane, [4, 1, 2], [1, 3, 0], [5, 3, 1])
    expect:
      plane: if(i >= 3 && i < 6 && j >= 1 && j < 6, volume[2][i - 2][j + 3], plane[i][j])

  - name: a row into a line
    matrix: &thin
      TYPE: [CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE1D_BUFFER]
    images: &line
      line: uchar4[11] = random() with CL_RGBA, CL_UNORM_INT8, TYPE
    call: clEnqueueCopyImage(queue, plane, line, [1, 3, 0], [4, 0, 0], [5, 1, 1])
    expect:
      line: if(i >= 4 && i < 9, plane[3][i - 3], line[i])

  - name: a line into a row
    matrix: *thin
    images: *line
    call: clEnqueueCopyImage(queue, line, plane, [4, 0, 0], [1, 3, 0], [5, 1, 1])
    expect:
      plane: if(i == 3 && j >= 1 && j < 6, line[j + 3], plane[i][j])

  - name: a layer into a row
    images:
      layers: uchar4[4][11] = random() with CL_RGBA, CL_UNORM_INT8, CL_MEM_OBJECT_IMAGE1D_ARRAY
    call: clEnqueueCopyImage(queue, layers, plane, [4, 2, 0], [1, 3, 0], [5, 1, 1])
    expect:
      plane: if(i == 3 && j >= 1 && j < 6, layers[2][j + 3], plane[i][j])

  - name: between neighbouring regions
    matrix:
      X, Y: [[4, 1], [1, 3]]
    call: clEnqueueCopyImage(queue, plane, plane, dst_origin = [X, Y, 0], region = [4, 3, 1])
    expect:
      plane: if(i >= Y && i < Y + 3 && j >= X && j < X + 4, plane[i - Y][j - X], plane[i][j])

  - name: between overlapping regions
    matrix:
      FROM, TO: [[[0, 0, 0], [0, 0, 0]], [[0, 0, 0], [3, 2, 0]], [[3, 0, 0], [0, 2, 0]]]
    call: clEnqueueCopyImage(queue, plane, plane, FROM, TO, [4, 3, 1])
    error: CL_MEM_COPY_OVERLAP

  - name: between different formats
    matrix:
      ORDER, CHANNEL: [[CL_BGRA, CL_UNORM_INT8], [CL_RGBA, CL_UNSIGNED_INT8]]
    images:
      other: uchar4[7][9] = 0 with ORDER, CHANNEL
    call: clEnqueueCopyImage(queue, plane, other)
    error: CL_IMAGE_FORMAT_MISMATCH

  - name: whatever the flags
    matrix:
      FLAG: [CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY, CL_MEM_HOST_NO_ACCESS, CL_MEM_USE_HOST_PTR]
    images:
      copy: uchar4[7][9] with CL_RGBA, CL_UNORM_INT8, FLAG
    call: clEnqueueCopyImage(queue, plane, copy)
    expect: {copy: plane}

  - name: past the end of a buffer
    rule: ${COPY}
    matrix:
      COPY, OBJECTS, PARAMETER:
        to it: [clEnqueueCopyImageToBuffer, "plane, data", dst_offset]
        from it: [clEnqueueCopyBufferToImage, "data, plane", src_offset]
    buffers:
      data: uchar4[7][9] = 0
    call: ${COPY}(queue, ${OBJECTS}, ${PARAMETER} = 4)
    error: CL_INVALID_VALUE
