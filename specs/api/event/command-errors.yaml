description: Every command needs a queue, and refuses to wait for an event of another context.
requires: opencl >= 1.2
matrix:
  WRONG, ERROR: [[command_queue = NULL, CL_INVALID_COMMAND_QUEUE], [event_wait_list = foreign, CL_INVALID_CONTEXT]]
buffers:
  data: int4[2][2] = 1
  copy: int4[2][2] = 2
host:
  room: int4[2][2] = 3
setup:
  - call: elsewhere = clCreateContext()
  - call: foreign = clCreateUserEvent(elsewhere)
  - call: clSetUserEventStatus(foreign, CL_COMPLETE)
error: ERROR

cases:
  - name: clEnqueueReadBuffer
    call: clEnqueueReadBuffer(buffer = data, ptr = room, ${WRONG})
  - name: clEnqueueWriteBuffer
    call: clEnqueueWriteBuffer(buffer = data, ptr = room, ${WRONG})
  - name: clEnqueueCopyBuffer
    call: clEnqueueCopyBuffer(src_buffer = data, dst_buffer = copy, ${WRONG})
  - name: clEnqueueReadBufferRect
    call: clEnqueueReadBufferRect(buffer = data, ptr = room, ${WRONG})
  - name: clEnqueueWriteBufferRect
    call: clEnqueueWriteBufferRect(buffer = data, ptr = room, ${WRONG})
  - name: clEnqueueCopyBufferRect
    call: clEnqueueCopyBufferRect(src_buffer = data, dst_buffer = copy, ${WRONG})
  - name: clEnqueueFillBuffer
    call: clEnqueueFillBuffer(buffer = data, pattern = int(7), ${WRONG})
  - name: clEnqueueMapBuffer
    call: clEnqueueMapBuffer(buffer = data, ${WRONG})
  - name: clEnqueueUnmapMemObject
    steps:
      - call: mapped = clEnqueueMapBuffer(queue, data)
      - call: clEnqueueUnmapMemObject(memobj = data, mapped_ptr = mapped, ${WRONG})
        error: ERROR
  - name: clEnqueueMigrateMemObjects
    call: clEnqueueMigrateMemObjects(mem_objects = data, ${WRONG})
  - name: clEnqueueMarkerWithWaitList
    call: clEnqueueMarkerWithWaitList(${WRONG})
  - name: clEnqueueBarrierWithWaitList
    call: clEnqueueBarrierWithWaitList(${WRONG})
  - name: clEnqueueReadImage
    images: &pictures
      picture: int4[2][2] = 4 with CL_RGBA, CL_SIGNED_INT32
      canvas: int4[2][2] = 5 with CL_RGBA, CL_SIGNED_INT32
    call: clEnqueueReadImage(image = picture, ptr = room, ${WRONG})
  - name: clEnqueueWriteImage
    images: *pictures
    call: clEnqueueWriteImage(image = picture, ptr = room, ${WRONG})
  - name: clEnqueueCopyImage
    images: *pictures
    call: clEnqueueCopyImage(src_image = picture, dst_image = canvas, ${WRONG})
  - name: clEnqueueCopyImageToBuffer
    images: *pictures
    call: clEnqueueCopyImageToBuffer(src_image = picture, dst_buffer = data, ${WRONG})
  - name: clEnqueueCopyBufferToImage
    images: *pictures
    call: clEnqueueCopyBufferToImage(src_buffer = data, dst_image = picture, ${WRONG})
  - name: clEnqueueFillImage
    images: *pictures
    call: clEnqueueFillImage(image = picture, fill_color = int4(7), ${WRONG})
  - name: clEnqueueMapImage
    images: *pictures
    call: clEnqueueMapImage(image = picture, ${WRONG})
  - name: clEnqueueSVMMemcpy
    svm: &shared
      shared: int4[2][2] = 6
    call: clEnqueueSVMMemcpy(dst_ptr = room, src_ptr = shared, ${WRONG})
  - name: clEnqueueSVMMemFill
    svm: *shared
    call: clEnqueueSVMMemFill(svm_ptr = shared, pattern = int(7), ${WRONG})
  - name: clEnqueueSVMMap
    svm: *shared
    call: clEnqueueSVMMap(svm_ptr = shared, ${WRONG})
  - name: clEnqueueSVMUnmap
    svm: *shared
    steps:
      - call: clEnqueueSVMMap(svm_ptr = shared)
      - call: clEnqueueSVMUnmap(svm_ptr = shared, ${WRONG})
        error: ERROR
  - name: clEnqueueSVMMigrateMem
    requires: opencl >= 2.1
    svm: *shared
    call: clEnqueueSVMMigrateMem(svm_pointers = shared, ${WRONG})
  - name: clEnqueueSVMFree
    # The specification lists no error for a foreign event here.
    where: ERROR != CL_INVALID_CONTEXT
    svm: *shared
    call: clEnqueueSVMFree(svm_pointers = shared, ${WRONG})
