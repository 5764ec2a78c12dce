description: Every command on a 1D image moves exactly the pixels of its region, and leaves those around them alone.
requires: opencl >= 1.2
matrix:
  TYPE: [CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE1D_BUFFER]
let:
  origin: "[3, 0, 0]"
  region: "[5, 1, 1]"
images:
  picture: ushort4[11] = random() with CL_RGBA, CL_UNSIGNED_INT16, TYPE

cases:
  - name: read
    rule: clEnqueueReadImage
    host: &line
      line: ushort4[9] = random()
    call: clEnqueueReadImage(queue, picture, CL_TRUE, origin, region, ptr = address(line[2]))
    expect: &taken
      line: if(i >= 2 && i < 7, picture[i + 1], line[i])

  - name: write
    rule: clEnqueueWriteImage
    host: *line
    call: clEnqueueWriteImage(queue, picture, CL_TRUE, origin, region, ptr = address(line[2]))
    expect: &given
      picture: if(i >= 3 && i < 8, line[i - 1], picture[i])

  - name: copy to a buffer
    rule: clEnqueueCopyImageToBuffer
    buffers: *line
    call: clEnqueueCopyImageToBuffer(queue, picture, line, origin, region, dst_offset = 8 * 2)
    expect: *taken

  - name: copy from a buffer
    rule: clEnqueueCopyBufferToImage
    buffers: *line
    call: clEnqueueCopyBufferToImage(queue, line, picture, 8 * 2, origin, region)
    expect: *given

  - name: copy
    rule: clEnqueueCopyImage
    images:
      line: ushort4[9] = random() with CL_RGBA, CL_UNSIGNED_INT16, TYPE
    call: clEnqueueCopyImage(queue, picture, line, origin, [2, 0, 0], region)
    expect: *taken

  - name: fill
    rule: clEnqueueFillImage
    call: clEnqueueFillImage(queue, picture, uint4(1, 2, 3, 4), origin, region)
    expect:
      picture: if(i >= 3 && i < 8, ushort4(1, 2, 3, 4), picture[i])

  - name: map
    rule: clEnqueueMapImage
    steps:
      - call: mapped = clEnqueueMapImage(queue, picture, origin = origin, region = region)
        expect: {mapped: "picture[i + 3]"}
      - write: {mapped: i}
        call: clEnqueueUnmapMemObject(queue, picture, mapped)
        expect:
          picture: if(i >= 3 && i < 8, ushort4(i - 3), picture[i])
