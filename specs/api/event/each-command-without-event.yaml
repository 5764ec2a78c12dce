description: >-
  A command for which no event is asked leaves nothing behind that holds its queue. A driver may let go late, and may
  keep the latest few, so the count is polled and must only not grow with the uses.
rule: [CL_QUEUE_REFERENCE_COUNT, clReleaseCommandQueue]
requires: opencl >= 1.2
timeout: 20s
let: {TURNS: 32}
host:
  room: int4[8] = 0
buffers:
  x: int4[8] = i
  y: int4[8] = 0
steps:
  - call: own = clCreateCommandQueue()
  - let: {before: own.reference_count}
  - for: nth in 0..TURNS
    steps:
      - do: turn()
      - call: clFinish(own)
  - wait: own.reference_count < before + TURNS / 4
procedures:
  turn():
    - call: ${COMMAND}

cases:
  - name: on buffers
    matrix:
      COMMAND:
        read: clEnqueueReadBuffer(own, x, CL_FALSE, ptr = room)
        blocking read: clEnqueueReadBuffer(own, x, ptr = room)
        write: clEnqueueWriteBuffer(own, y, CL_FALSE, ptr = room)
        blocking write: clEnqueueWriteBuffer(own, y, ptr = room)
        copy: clEnqueueCopyBuffer(own, x, y)
        fill: clEnqueueFillBuffer(own, y, int(1))
        read-rect: clEnqueueReadBufferRect(own, x, CL_FALSE, region = [32, 2, 2], ptr = room)
        write-rect: clEnqueueWriteBufferRect(own, y, CL_FALSE, region = [32, 2, 2], ptr = room)
        copy-rect: clEnqueueCopyBufferRect(own, x, y, region = [32, 2, 2])
        migrate: clEnqueueMigrateMemObjects(own, mem_objects = [x, y])
        marker: clEnqueueMarkerWithWaitList(own)
        barrier: clEnqueueBarrierWithWaitList(own)

  - name: on images
    images: &pictures
      picture: int4[2][4] = i with CL_RGBA, CL_SIGNED_INT32
      other: int4[2][4] = 0 with CL_RGBA, CL_SIGNED_INT32
    matrix:
      COMMAND:
        read: clEnqueueReadImage(own, picture, CL_FALSE, ptr = room)
        write: clEnqueueWriteImage(own, other, CL_FALSE, ptr = room)
        copy: clEnqueueCopyImage(own, picture, other)
        fill: clEnqueueFillImage(own, other, int4(1))
        to-buffer: clEnqueueCopyImageToBuffer(own, picture, y)
        from-buffer: clEnqueueCopyBufferToImage(own, x, other)

  - name: on shared virtual memory
    requires: opencl >= 2.0
    svm: &shared
      shared: int4[8] = i
    matrix:
      COMMAND:
        copy: clEnqueueSVMMemcpy(own, CL_FALSE, shared, room, 128)
        fill: clEnqueueSVMMemFill(own, shared, int(1), size = 128)

  - name: mapping a buffer
    procedures:
      turn():
        - call: mapped = clEnqueueMapBuffer(own, x)
        - call: clEnqueueUnmapMemObject(own, x, mapped)

  - name: mapping an image
    images: *pictures
    procedures:
      turn():
        - call: mapped = clEnqueueMapImage(own, picture)
        - call: clEnqueueUnmapMemObject(own, picture, mapped)

  - name: mapping shared virtual memory
    requires: opencl >= 2.0
    svm: *shared
    procedures:
      turn():
        - call: clEnqueueSVMMap(own, CL_TRUE, CL_MAP_READ, shared, 128)
        - call: clEnqueueSVMUnmap(own, shared)

  - name: launching
    source: |
      kernel void touch(global int *to) { *to = 1; }
    matrix:
      COMMAND:
        range: clEnqueueNDRangeKernel(own, touch, global_work_size = [1], local_work_size = [1])
        task: clEnqueueTask(own, touch)
    setup:
      - call: touch = clCreateKernel(program, "touch")
      - call: clSetKernelArg(touch, 0, arg_value = y)
