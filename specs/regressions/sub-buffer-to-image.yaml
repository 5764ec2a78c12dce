description: Wherever a sub-buffer meets an image, its bytes start at the origin of the sub-buffer, not of its parent.
requires: [opencl >= 1.2, device.image_support]
let:
  # In pixels.
  start: 3 * device.mem_base_addr_align / 32
buffers:
  parent: uchar4[2 * start] = random()
setup:
  - call: part = clCreateSubBuffer(parent, buffer_create_info = cl_buffer_region(origin = 4 * start, size = 4 * 32))

cases:
  - name: copy to an image
    rule: [clEnqueueCopyBufferToImage, clCreateSubBuffer]
    matrix: &places
      TYPE, SHAPE, INDEX:
        1d: [CL_MEM_OBJECT_IMAGE1D, "[24]", i]
        1d-buffer: [CL_MEM_OBJECT_IMAGE1D_BUFFER, "[24]", i]
        1d-array: [CL_MEM_OBJECT_IMAGE1D_ARRAY, "[4][6]", 6 * i + j]
        2d: [CL_MEM_OBJECT_IMAGE2D, "[4][6]", 6 * i + j]
        2d-array: [CL_MEM_OBJECT_IMAGE2D_ARRAY, "[2][3][4]", 12 * i + 4 * j + k]
        3d: [CL_MEM_OBJECT_IMAGE3D, "[2][3][4]", 12 * i + 4 * j + k]
    images:
      picture: uchar4${SHAPE} with CL_RGBA, CL_UNSIGNED_INT8, TYPE
    call: clEnqueueCopyBufferToImage(queue, part, picture, src_offset = 4 * 5)
    expect:
      picture: parent[start + 5 + INDEX]

  - name: copy from an image
    rule: [clEnqueueCopyImageToBuffer, clCreateSubBuffer]
    matrix: *places
    images:
      picture: uchar4${SHAPE} = INDEX with CL_RGBA, CL_UNSIGNED_INT8, TYPE
    call: clEnqueueCopyImageToBuffer(queue, picture, part, dst_offset = 4 * 5)
    expect:
      parent: if(i >= start + 5 && i < start + 29, uchar4(i - start - 5), parent[i])

  - name: an image made from it
    rule: [image-descriptor, clCreateSubBuffer]
    steps:
      - call: >-
          picture = clCreateImage(context, 0, cl_image_format(CL_RGBA, CL_UNSIGNED_INT8),
          cl_image_desc(CL_MEM_OBJECT_IMAGE1D_BUFFER, 24, buffer = part))
        expect:
          picture: parent[start + i]
      - write: {picture: random()}
        expect:
          parent: if(i >= start && i < start + 24, picture[i - start], parent[i])
