description: Every command reaches the far corner of an image that is long, has hundreds of layers or takes megabytes.
requires: opencl >= 1.2
matrix:
  # X, Y and Z are the coordinates of an element of the image, or of a mapping.
  TYPE, SHAPE, SIZE, X, Y, Z:
    16-MiB: [CL_MEM_OBJECT_IMAGE2D, "[1030][1027]", [1027, 1030, 1], j, i, 0]
    wide: [CL_MEM_OBJECT_IMAGE2D, "[3][8191]", [8191, 3, 1], j, i, 0]
    tall: [CL_MEM_OBJECT_IMAGE2D, "[8191][3]", [3, 8191, 1], j, i, 0]
    line: [CL_MEM_OBJECT_IMAGE1D_BUFFER, "[66000]", [66000, 1, 1], i, 0, 0]
    lines: [CL_MEM_OBJECT_IMAGE1D_ARRAY, "[300][5]", [5, 300, 1], j, i, 0]
    layers: [CL_MEM_OBJECT_IMAGE2D_ARRAY, "[300][3][5]", [5, 3, 300], k, j, i]
    deep: [CL_MEM_OBJECT_IMAGE3D, "[300][3][5]", [5, 3, 300], k, j, i]
  PART: {most: "false", corner: "true"}
where: not PART || SIZE[0] * SIZE[1] < 1 << 20
let:
  # Either all but the first pixel along each axis, or the last two.
  origin: "[if(n == 1, 0, if(PART, n - 2, 1)) for n in SIZE]"
  region: "[SIZE[n] - origin[n] for n in 0..3]"
  pixels: region[0] * region[1] * region[2]
images:
  picture: int4${SHAPE} = X + 70000 * Y + 900000 * Z + lane with CL_RGBA, CL_SIGNED_INT32, TYPE
functions:
  value(x, y, z, l): origin[0] + x + 70000 * (origin[1] + y) + 900000 * (origin[2] + z) + l
  taken(n, l): value(n % region[0], n / region[0] % region[1], n / region[0] / region[1], l)
  inside(x, y, z): x >= origin[0] && y >= origin[1] && z >= origin[2]
  number(x, y, z): x - origin[0] + region[0] * (y - origin[1] + region[1] * (z - origin[2]))

cases:
  - name: read
    rule: clEnqueueReadImage
    host: &line
      line: int4[pixels] = -1 - i
    call: clEnqueueReadImage(queue, picture, CL_TRUE, origin, region, ptr = line)
    expect: &taken
      line: taken(i, lane)

  - name: copy to a buffer
    rule: clEnqueueCopyImageToBuffer
    buffers: *line
    call: clEnqueueCopyImageToBuffer(queue, picture, line, origin, region)
    expect: *taken

  - name: write
    rule: clEnqueueWriteImage
    host: *line
    call: clEnqueueWriteImage(queue, picture, CL_TRUE, origin, region, ptr = line)
    expect: &given
      picture: if(inside(X, Y, Z), -1 - number(X, Y, Z), X + 70000 * Y + 900000 * Z + lane)

  - name: copy from a buffer
    rule: clEnqueueCopyBufferToImage
    buffers: *line
    call: clEnqueueCopyBufferToImage(queue, line, picture, 0, origin, region)
    expect: *given

  - name: copy
    rule: clEnqueueCopyImage
    images:
      other: int4${SHAPE} = -1 - number(X, Y, Z) with CL_RGBA, CL_SIGNED_INT32, TYPE
    call: clEnqueueCopyImage(queue, other, picture, origin, origin, region)
    expect: *given

  - name: fill
    rule: clEnqueueFillImage
    call: clEnqueueFillImage(queue, picture, int4(-1, -2, -3, -4), origin, region)
    expect:
      picture: if(inside(X, Y, Z), -1 - lane, X + 70000 * Y + 900000 * Z + lane)

  - name: map
    rule: clEnqueueMapImage
    steps:
      - call: mapped = clEnqueueMapImage(queue, picture, origin = origin, region = region)
        expect: {mapped: "value(X, Y, Z, lane)"}
      - write: {mapped: "-1 - X - region[0] * (Y + region[1] * Z)"}
        call: clEnqueueUnmapMemObject(queue, picture, mapped)
        expect: *given
