description: >-
  Whatever its flags, and whichever command or queue is the first to use it, a new image has the host's pixels and
  takes a kernel's.
requires: [opencl >= 1.2, device.image_support]
rule: clCreateImage
let:
  format: cl_image_format(CL_RGBA, CL_UNSIGNED_INT8)
  plane: cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 5, 3)
host:
  pixels: uchar4[3][5] = random()
buffers:
  seen: uchar4[3][5]

cases:
  - name: a kernel paints a part
    matrix:
      FLAGS:
        none: 0
        allocated: CL_MEM_ALLOC_HOST_PTR
        host-read-only: CL_MEM_HOST_READ_ONLY
        no-host-access: CL_MEM_HOST_NO_ACCESS
        write-only: CL_MEM_WRITE_ONLY
    source: |
      kernel void paint(write_only image2d_t to) { write_imageui(to, (int2)(3, 1), (uint4)(1, 2, 3, 4)); }
    steps:
      - call: made = clCreateImage(context, FLAGS | CL_MEM_COPY_HOST_PTR, format, plane, pixels)
      - run: paint(made)
      - call: clEnqueueCopyImageToBuffer(queue, made, seen)
        expect:
          seen: if(i == 1 && j == 3, lane + 1, pixels[i][j])

  - name: while another queue's use of it is held back
    matrix:
      FLAGS: {copied: CL_MEM_COPY_HOST_PTR, lent: CL_MEM_USE_HOST_PTR}
    buffers: {later: "uchar4[3][5]"}
    steps:
      - call: made = clCreateImage(context, FLAGS, format, plane, pixels)
      - call: side = clCreateCommandQueue()
      - call: gate = clCreateUserEvent()
      - call: clEnqueueCopyImageToBuffer(side, made, later, event_wait_list = gate, event = &done)
      - call: clEnqueueCopyImageToBuffer(queue, made, seen)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clFlush(side)
        expect: {seen: pixels}
      - call: clWaitForEvents(event_list = done)
        expect: {later: pixels}

  - name: a second queue does not start it afresh
    steps:
      - call: made = clCreateImage(context, CL_MEM_COPY_HOST_PTR, format, plane, pixels)
      - call: clEnqueueFillImage(queue, made, uint4(7), [1, 1, 0], [2, 1, 1])
      - call: clFinish()
      - call: side = clCreateCommandQueue()
      - call: clEnqueueCopyImageToBuffer(side, made, seen)
      - call: clFinish(side)
        expect:
          seen: if(i == 1 && (j == 1 || j == 2), 7, pixels[i][j])

  - name: a transfer in place on the host's memory
    rule: [clEnqueueReadImage, clEnqueueWriteImage]
    steps:
      - call: made = clCreateImage(context, CL_MEM_USE_HOST_PTR, format, plane, pixels)
      - call: clEnqueueFillImage(queue, made, uint4(7))
      - call: clFinish()
      - call: clEnqueueReadImage(queue, made, CL_TRUE, [0, 0, 0], [5, 3, 1], 20, 0, pixels)
        expect: {pixels: 7}
      - write: {"pixels[1..3][2..4]": 8}
        call: clEnqueueWriteImage(queue, made, CL_TRUE, [2, 1, 0], [2, 2, 1], 20, 0, address(pixels[1][2]))
      - call: clEnqueueCopyImageToBuffer(queue, made, seen)
        expect:
          seen: if(i >= 1 && (j == 2 || j == 3), 8, 7)
