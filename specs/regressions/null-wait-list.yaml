description: >-
  Every command refuses a wait list whose count and pointer disagree, or that holds something other than an event.
requires: opencl >= 1.2
matrix:
  COUNT, LIST: {null-list: [1, NULL], zero-count: [0, [over]], null-event: [2, [over, NULL]]}
buffers:
  data: int4[2][2] = 1
  copy: int4[2][2] = 2
host:
  room: int4[2][2] = 3
setup:
  - call: over = clCreateUserEvent()
  - call: clSetUserEventStatus(over, CL_COMPLETE)
error: CL_INVALID_EVENT_WAIT_LIST

cases:
  - name: clEnqueueNDRangeKernel
    rule: clEnqueueNDRangeKernel
    source: kernel void idle() {}
    steps:
      - call: idler = clCreateKernel(program, "idle")
      - call: >-
          clEnqueueNDRangeKernel(kernel = idler, global_work_size = [1],
          num_events_in_wait_list = COUNT, event_wait_list = LIST)
        error: CL_INVALID_EVENT_WAIT_LIST
  - name: clEnqueueTask
    rule: clEnqueueTask
    source: kernel void idle() {}
    steps:
      - call: idler = clCreateKernel(program, "idle")
      - call: clEnqueueTask(kernel = idler, num_events_in_wait_list = COUNT, event_wait_list = LIST)
        error: CL_INVALID_EVENT_WAIT_LIST
  - name: clEnqueueNativeKernel
    rule: clEnqueueNativeKernel
    requires: (device.execution_capabilities & CL_EXEC_NATIVE_KERNEL) != 0
    call: clEnqueueNativeKernel(user_func = &native, num_events_in_wait_list = COUNT, event_wait_list = LIST)
  - name: clEnqueueReadBuffer
    rule: clEnqueueReadBuffer
    call: clEnqueueReadBuffer(buffer = data, ptr = room, num_events_in_wait_list = COUNT, event_wait_list = LIST)
  - name: clEnqueueWriteBuffer
    rule: clEnqueueWriteBuffer
    call: clEnqueueWriteBuffer(buffer = data, ptr = room, num_events_in_wait_list = COUNT, event_wait_list = LIST)
  - name: clEnqueueCopyBuffer
    rule: clEnqueueCopyBuffer
    call: >-
      clEnqueueCopyBuffer(src_buffer = data, dst_buffer = copy,
      num_events_in_wait_list = COUNT, event_wait_list = LIST)
  - name: clEnqueueReadBufferRect
    rule: clEnqueueReadBufferRect
    call: clEnqueueReadBufferRect(buffer = data, ptr = room, num_events_in_wait_list = COUNT, event_wait_list = LIST)
  - name: clEnqueueWriteBufferRect
    rule: clEnqueueWriteBufferRect
    call: clEnqueueWriteBufferRect(buffer = data, ptr = room, num_events_in_wait_list = COUNT, event_wait_list = LIST)
  - name: clEnqueueCopyBufferRect
    rule: clEnqueueCopyBufferRect
    call: >-
      clEnqueueCopyBufferRect(src_buffer = data, dst_buffer = copy,
      num_events_in_wait_list = COUNT, event_wait_list = LIST)
  - name: clEnqueueFillBuffer
    rule: clEnqueueFillBuffer
    call: clEnqueueFillBuffer(buffer = data, pattern = int(7), num_events_in_wait_list = COUNT, event_wait_list = LIST)
  - name: clEnqueueMapBuffer
    rule: clEnqueueMapBuffer
    call: clEnqueueMapBuffer(buffer = data, num_events_in_wait_list = COUNT, event_wait_list = LIST)
  - name: clEnqueueUnmapMemObject
    rule: clEnqueueUnmapMemObject
    steps:
      - call: mapped = clEnqueueMapBuffer(queue, data)
      - call: >-
          clEnqueueUnmapMemObject(memobj = data, mapped_ptr = mapped,
          num_events_in_wait_list = COUNT, event_wait_list = LIST)
        error: CL_INVALID_EVENT_WAIT_LIST
  - name: clEnqueueMigrateMemObjects
    rule: clEnqueueMigrateMemObjects
    call: clEnqueueMigrateMemObjects(mem_objects = data, num_events_in_wait_list = COUNT, event_wait_list = LIST)
  - name: clEnqueueMarkerWithWaitList
    rule: clEnqueueMarkerWithWaitList
    call: clEnqueueMarkerWithWaitList(num_events_in_wait_list = COUNT, event_wait_list = LIST)
  - name: clEnqueueBarrierWithWaitList
    rule: clEnqueueBarrierWithWaitList
    call: clEnqueueBarrierWithWaitList(num_events_in_wait_list = COUNT, event_wait_list = LIST)
  - name: clEnqueueReadImage
    rule: clEnqueueReadImage
    images: &pictures
      picture: int4[2][2] = 4 with CL_RGBA, CL_SIGNED_INT32
      canvas: int4[2][2] = 5 with CL_RGBA, CL_SIGNED_INT32
    call: clEnqueueReadImage(image = picture, ptr = room, num_events_in_wait_list = COUNT, event_wait_list = LIST)
  - name: clEnqueueWriteImage
    rule: clEnqueueWriteImage
    images: *pictures
    call: clEnqueueWriteImage(image = picture, ptr = room, num_events_in_wait_list = COUNT, event_wait_list = LIST)
  - name: clEnqueueCopyImage
    rule: clEnqueueCopyImage
    images: *pictures
    call: >-
      clEnqueueCopyImage(src_image = picture, dst_image = canvas,
      num_events_in_wait_list = COUNT, event_wait_list = LIST)
  - name: clEnqueueCopyImageToBuffer
    rule: clEnqueueCopyImageToBuffer
    images: *pictures
    call: >-
      clEnqueueCopyImageToBuffer(src_image = picture, dst_buffer = data,
      num_events_in_wait_list = COUNT, event_wait_list = LIST)
  - name: clEnqueueCopyBufferToImage
    rule: clEnqueueCopyBufferToImage
    images: *pictures
    call: >-
      clEnqueueCopyBufferToImage(src_buffer = data, dst_image = picture,
      num_events_in_wait_list = COUNT, event_wait_list = LIST)
  - name: clEnqueueFillImage
    rule: clEnqueueFillImage
    images: *pictures
    call: >-
      clEnqueueFillImage(image = picture, fill_color = int4(7),
      num_events_in_wait_list = COUNT, event_wait_list = LIST)
  - name: clEnqueueMapImage
    rule: clEnqueueMapImage
    images: *pictures
    call: clEnqueueMapImage(image = picture, num_events_in_wait_list = COUNT, event_wait_list = LIST)
  - name: clEnqueueSVMMemcpy
    rule: clEnqueueSVMMemcpy
    svm: &shared
      shared: int4[2][2] = 6
    call: clEnqueueSVMMemcpy(dst_ptr = room, src_ptr = shared, num_events_in_wait_list = COUNT, event_wait_list = LIST)
  - name: clEnqueueSVMMemFill
    rule: clEnqueueSVMMemFill
    svm: *shared
    call: >-
      clEnqueueSVMMemFill(svm_ptr = shared, pattern = int(7),
      num_events_in_wait_list = COUNT, event_wait_list = LIST)
  - name: clEnqueueSVMMap
    rule: clEnqueueSVMMap
    svm: *shared
    call: clEnqueueSVMMap(svm_ptr = shared, num_events_in_wait_list = COUNT, event_wait_list = LIST)
  - name: clEnqueueSVMUnmap
    rule: clEnqueueSVMUnmap
    svm: *shared
    steps:
      - call: clEnqueueSVMMap(svm_ptr = shared)
      - call: clEnqueueSVMUnmap(svm_ptr = shared, num_events_in_wait_list = COUNT, event_wait_list = LIST)
        error: CL_INVALID_EVENT_WAIT_LIST
  - name: clEnqueueSVMMigrateMem
    rule: clEnqueueSVMMigrateMem
    requires: opencl >= 2.1
    svm: *shared
    call: clEnqueueSVMMigrateMem(svm_pointers = shared, num_events_in_wait_list = COUNT, event_wait_list = LIST)
  - name: clEnqueueSVMFree
    rule: clEnqueueSVMFree
    svm: *shared
    call: clEnqueueSVMFree(svm_pointers = shared, num_events_in_wait_list = COUNT, event_wait_list = LIST)
