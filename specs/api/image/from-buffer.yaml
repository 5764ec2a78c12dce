description: >-
  An image made from a buffer shares the buffer's bytes, keeps it alive, inherits its flags and may not widen them.
rule: clCreateImage
requires: [opencl >= 1.2, device.image_support]
let:
  format: cl_image_format(CL_RGBA, CL_UNSIGNED_INT8)
  line: cl_image_desc(CL_MEM_OBJECT_IMAGE1D_BUFFER, 10, buffer = data)
buffers:
  data: uchar4[16] = random()

cases:
  - name: shares the bytes
    rule: image-descriptor
    steps:
      - call: made = clCreateImage(context, 0, format, line)
        expect: {made: "data[i]"}
      - write: {data: random()}
        expect: {made: "data[i]"}
      - write: {made: random()}
        expect:
          data: if(i < 10, made[i], data[i])

  - name: names its buffer
    rule: [CL_IMAGE_BUFFER, CL_MEM_ASSOCIATED_MEMOBJECT]
    call: made = clCreateImage(context, 0, format, line)
    check: [made.buffer == data, made.associated_memobject == data]

  - name: keeps its buffer
    rule: clReleaseMemObject
    # The specification promises this only for a sub-buffer.
    tags: [advisory]
    timeout: 30s
    steps:
      - write: {data: i}
        call: made = clCreateImage(context, 0, format, line)
      - call: clSetMemObjectDestructorCallback(data, &destroyed)
      - call: clReleaseMemObject(data)
        check: destroyed.count == 0
      - expect: {made: i}
      - call: clReleaseMemObject(made)
        wait: destroyed.count == 1

  - name: inherits a limit on the host
    buffers:
      data: uchar4[16] = 0 with CL_MEM_HOST_WRITE_ONLY
    steps:
      - call: made = clCreateImage(context, 0, format, line)
      - call: clEnqueueReadImage(queue, made)
        error: CL_INVALID_OPERATION

  - name: inherits the kernels' access
    buffers:
      data: uchar4[16] = 0 with CL_MEM_READ_ONLY
    call: made = clCreateImage(context, 0, format, line)
    check: (made.flags & (CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY)) == 0

  - name: may not widen flags
    matrix:
      FLAGS, OWN:
        write to read: [CL_MEM_WRITE_ONLY, CL_MEM_READ_ONLY]
        read to both: [CL_MEM_READ_ONLY, CL_MEM_READ_WRITE]
        host write to read: [CL_MEM_HOST_WRITE_ONLY, CL_MEM_HOST_READ_ONLY]
        host read to write: [CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY]
        host none to read: [CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_READ_ONLY]
    buffers:
      data: uchar4[16] = 0 with FLAGS
    call: clCreateImage(context, OWN, format, line)
    error: CL_INVALID_VALUE

  - name: may not choose its storage
    call: clCreateImage(context, CL_MEM_ALLOC_HOST_PTR, format, line)
    error: CL_INVALID_VALUE

  - name: no buffer
    rule: image-descriptor
    call: clCreateImage(context, 0, format, cl_image_desc(CL_MEM_OBJECT_IMAGE1D_BUFFER, 10))
    error: [CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_MEM_OBJECT]

  - name: longer than the buffer
    rule: image-descriptor
    call: clCreateImage(context, 0, format, cl_image_desc(CL_MEM_OBJECT_IMAGE1D_BUFFER, 17, buffer = data))
    error: [CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_IMAGE_SIZE]

  - name: copy between the two
    rule: ${COPY}
    matrix:
      COPY, ARGUMENTS:
        to the buffer: [clEnqueueCopyImageToBuffer, 'queue, made, data, region = [2, 1, 1], dst_offset = 48']
        to the image: [clEnqueueCopyBufferToImage, 'queue, data, made, src_offset = 48, region = [2, 1, 1]']
    steps:
      - call: made = clCreateImage(context, 0, format, line)
      - call: ${COPY}(${ARGUMENTS})
        error: CL_INVALID_MEM_OBJECT

  - name: a plane with a pitch
    rule: image-descriptor
    requires: has("cl_khr_image2d_from_buffer")
    let:
      columns: 8 * device.image_pitch_alignment
    buffers:
      data: uchar4[3][columns] = random()
    steps:
      - call: >-
          made = clCreateImage(context, 0, format,
          cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 5, 3, image_row_pitch = 4 * columns, buffer = data))
        expect: {made: "data[i][j]"}
      - write: {made: random()}
        expect:
          data: if(j < 5, made[i][j], data[i][j])

  - name: a plane, where that is not offered
    rule: _creating_2d_images_from_buffers
    requires: [opencl >= 3.0, not has("cl_khr_image2d_from_buffer")]
    call: clCreateImage(context, 0, format, cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 4, 4, buffer = data))
    error: CL_INVALID_OPERATION

  - name: a plane whose pitch is not aligned
    rule: image-descriptor
    requires: [has("cl_khr_image2d_from_buffer"), device.image_pitch_alignment > 1]
    let:
      columns: device.image_pitch_alignment + 1
    buffers:
      data: uchar4[3][columns] = 0
    call: >-
      clCreateImage(context, 0, format, cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 2, 3, image_row_pitch = 4 * columns,
      buffer = data))
    error: [CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_INVALID_IMAGE_DESCRIPTOR]
