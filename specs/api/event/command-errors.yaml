description: Every command needs a queue, and refuses to wait for an event of another context.
requires: opencl >= 1.2
matrix:
  WRONG, ERROR:
    no queue: [command_queue = NULL, CL_INVALID_COMMAND_QUEUE]
    foreign event: [event_wait_list = foreign, CL_INVALID_CONTEXT]
buffers:
  data: int4[2][2] = 1
  copy: int4[2][2] = 2
host:
  room: int4[2][2] = 3
setup:
  - when: ERROR == CL_INVALID_CONTEXT
    steps:
      - let: {elsewhere: new_context(device)}
      - call: foreign = clCreateUserEvent(elsewhere)
      - call: clSetUserEventStatus(foreign, CL_COMPLETE)
error: ERROR

cases:
  - name: clEnqueueReadBuffer
    rule: clEnqueueReadBuffer
    call: clEnqueueReadBuffer(buffer = data, ptr = room, ${WRONG})
  - name: clEnqueueWriteBuffer
    rule: clEnqueueWriteBuffer
    call: clEnqueueWriteBuffer(buffer = data, ptr = room, ${WRONG})
  - name: clEnqueueCopyBuffer
    rule: clEnqueueCopyBuffer
    call: clEnqueueCopyBuffer(src_buffer = data, dst_buffer = copy, ${WRONG})
  - name: clEnqueueReadBufferRect
    rule: clEnqueueReadBufferRect
    call: clEnqueueReadBufferRect(buffer = data, ptr = room, ${WRONG})
  - name: clEnqueueWriteBufferRect
    rule: clEnqueueWriteBufferRect
    call: clEnqueueWriteBufferRect(buffer = data, ptr = room, ${WRONG})
  - name: clEnqueueCopyBufferRect
    rule: clEnqueueCopyBufferRect
    call: clEnqueueCopyBufferRect(src_buffer = data, dst_buffer = copy, ${WRONG})
  - name: clEnqueueFillBuffer
    rule: clEnqueueFillBuffer
    call: clEnqueueFillBuffer(buffer = data, pattern = int(7), ${WRONG})
  - name: clEnqueueMapBuffer
    rule: clEnqueueMapBuffer
    call: clEnqueueMapBuffer(buffer = data, ${WRONG})
  - name: clEnqueueUnmapMemObject
    rule: clEnqueueUnmapMemObject
    steps:
      - call: mapped = clEnqueueMapBuffer(queue, data)
      - call: clEnqueueUnmapMemObject(memobj = data, mapped_ptr = mapped, ${WRONG})
        error: ERROR
  - name: clEnqueueMigrateMemObjects
    rule: clEnqueueMigrateMemObjects
    call: clEnqueueMigrateMemObjects(mem_objects = data, ${WRONG})
  - name: clEnqueueMarkerWithWaitList
    rule: clEnqueueMarkerWithWaitList
    call: clEnqueueMarkerWithWaitList(${WRONG})
  - name: clEnqueueBarrierWithWaitList
    rule: clEnqueueBarrierWithWaitList
    call: clEnqueueBarrierWithWaitList(${WRONG})
  - name: clEnqueueReadImage
    rule: clEnqueueReadImage
    images: &pictures
      picture: int4[2][2] = 4 with CL_RGBA, CL_SIGNED_INT32
      canvas: int4[2][2] = 5 with CL_RGBA, CL_SIGNED_INT32
    call: clEnqueueReadImage(image = picture, ptr = room, ${WRONG})
  - name: clEnqueueWriteImage
    rule: clEnqueueWriteImage
    images: *pictures
    call: clEnqueueWriteImage(image = picture, ptr = room, ${WRONG})
  - name: clEnqueueCopyImage
    rule: clEnqueueCopyImage
    images: *pictures
    call: clEnqueueCopyImage(src_image = picture, dst_image = canvas, ${WRONG})
  - name: clEnqueueCopyImageToBuffer
    rule: clEnqueueCopyImageToBuffer
    images: *pictures
    call: clEnqueueCopyImageToBuffer(src_image = picture, dst_buffer = data, ${WRONG})
  - name: clEnqueueCopyBufferToImage
    rule: clEnqueueCopyBufferToImage
    images: *pictures
    call: clEnqueueCopyBufferToImage(src_buffer = data, dst_image = picture, ${WRONG})
  - name: clEnqueueFillImage
    rule: clEnqueueFillImage
    images: *pictures
    call: clEnqueueFillImage(image = picture, fill_color = int4(7), ${WRONG})
  - name: clEnqueueMapImage
    rule: clEnqueueMapImage
    images: *pictures
    call: clEnqueueMapImage(image = picture, ${WRONG})
  - name: clEnqueueSVMMemcpy
    rule: clEnqueueSVMMemcpy
    svm: &shared
      shared: int4[2][2] = 6
    call: clEnqueueSVMMemcpy(dst_ptr = room, src_ptr = shared, ${WRONG})
  - name: clEnqueueSVMMemFill
    rule: clEnqueueSVMMemFill
    svm: *shared
    call: clEnqueueSVMMemFill(svm_ptr = shared, pattern = int(7), ${WRONG})
  - name: clEnqueueSVMMap
    rule: clEnqueueSVMMap
    svm: *shared
    call: clEnqueueSVMMap(svm_ptr = shared, ${WRONG})
  - name: clEnqueueSVMUnmap
    rule: clEnqueueSVMUnmap
    svm: *shared
    steps:
      - call: clEnqueueSVMMap(svm_ptr = shared)
      - call: clEnqueueSVMUnmap(svm_ptr = shared, ${WRONG})
        error: ERROR
  - name: clEnqueueSVMMigrateMem
    rule: clEnqueueSVMMigrateMem
    requires: opencl >= 2.1
    svm: *shared
    call: clEnqueueSVMMigrateMem(svm_pointers = shared, ${WRONG})
  - name: clEnqueueSVMFree
    rule: clEnqueueSVMFree
    # The specification lists no error for a foreign event here.
    where: ERROR != CL_INVALID_CONTEXT
    svm: *shared
    call: clEnqueueSVMFree(svm_pointers = shared, ${WRONG})
