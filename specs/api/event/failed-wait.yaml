description: A blocking command reports that an event in its wait list has failed.
requires: opencl >= 1.1
timeout: 20s
buffers:
  data: int4[2][2] = 1
host:
  room: int4[2][2] = 3
setup:
  - call: failed = clCreateUserEvent()
  - call: clSetUserEventStatus(failed, -5)
error: CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST

cases:
  - name: clEnqueueReadBuffer
    rule: clEnqueueReadBuffer
    call: clEnqueueReadBuffer(buffer = data, ptr = room, event_wait_list = failed)
  - name: clEnqueueWriteBuffer
    rule: clEnqueueWriteBuffer
    call: clEnqueueWriteBuffer(buffer = data, ptr = room, event_wait_list = failed)
  - name: clEnqueueReadBufferRect
    rule: clEnqueueReadBufferRect
    call: clEnqueueReadBufferRect(buffer = data, ptr = room, event_wait_list = failed)
  - name: clEnqueueWriteBufferRect
    rule: clEnqueueWriteBufferRect
    call: clEnqueueWriteBufferRect(buffer = data, ptr = room, event_wait_list = failed)
  - name: clEnqueueMapBuffer
    rule: clEnqueueMapBuffer
    call: clEnqueueMapBuffer(buffer = data, event_wait_list = failed)
  - name: clEnqueueReadImage
    rule: clEnqueueReadImage
    images: &pictures
      picture: int4[2][2] = 4 with CL_RGBA, CL_SIGNED_INT32
    call: clEnqueueReadImage(image = picture, ptr = room, event_wait_list = failed)
  - name: clEnqueueWriteImage
    rule: clEnqueueWriteImage
    images: *pictures
    call: clEnqueueWriteImage(image = picture, ptr = room, event_wait_list = failed)
  - name: clEnqueueMapImage
    rule: clEnqueueMapImage
    images: *pictures
    call: clEnqueueMapImage(image = picture, event_wait_list = failed)
  - name: clEnqueueSVMMemcpy
    rule: clEnqueueSVMMemcpy
    svm: &shared
      shared: int4[2][2] = 6
    call: clEnqueueSVMMemcpy(dst_ptr = room, src_ptr = shared, event_wait_list = failed)
  - name: clEnqueueSVMMap
    rule: clEnqueueSVMMap
    svm: *shared
    call: clEnqueueSVMMap(svm_ptr = shared, event_wait_list = failed)
