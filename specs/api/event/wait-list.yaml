description: Every command waits for each event of its list, then has its effect; its own event has the command's type.
requires: opencl >= 1.2
timeout: 30s
matrix:
  EARLY, LATE: [[first, second], [second, first]]
buffers:
  data: int4[2][2] = 1
  copy: int4[2][2] = 2
  idle: int[4] = 0
host:
  room: int4[2][2] = 3
setup:
  - call: side = clCreateCommandQueue()
  - call: first = clCreateUserEvent()
  - call: second = clCreateUserEvent()
procedures:
  wait_while_the_gates_open():
    - for: role in ["waiter", "opener"]
      threads: true
      steps:
        - when: role == "waiter"
          call: clWaitForEvents(event_list = done)
          check: LATE.command_execution_status == CL_COMPLETE
        - when: role == "opener"
          call: clSetUserEventStatus(EARLY, CL_COMPLETE)
        # These round trips give a command that is not held back the time to run.
        - when: role == "opener"
          for: trip in 0..50
          steps:
            - call: clEnqueueReadBuffer(side, idle)
        - when: role == "opener"
          let: {meanwhile: done.command_execution_status}
        - when: role == "opener"
          call: clSetUserEventStatus(LATE, CL_COMPLETE)
          check: meanwhile == CL_QUEUED || meanwhile == CL_SUBMITTED

cases:
  - name: clEnqueueReadBuffer
    rule: [clEnqueueReadBuffer, event-command-type-table]
    steps:
      - call: >-
          clEnqueueReadBuffer(buffer = data, ptr = room, blocking_read = CL_FALSE, event_wait_list = [first, second],
          event = &done)
      - do: wait_while_the_gates_open()
        expect: {room: data}
        check: done.command_type == CL_COMMAND_READ_BUFFER

  - name: clEnqueueWriteBuffer
    rule: [clEnqueueWriteBuffer, event-command-type-table]
    steps:
      - call: >-
          clEnqueueWriteBuffer(buffer = data, ptr = room, blocking_write = CL_FALSE, event_wait_list = [first, second],
          event = &done)
      - do: wait_while_the_gates_open()
        expect: {data: room}
        check: done.command_type == CL_COMMAND_WRITE_BUFFER

  - name: clEnqueueCopyBuffer
    rule: [clEnqueueCopyBuffer, event-command-type-table]
    steps:
      - call: >-
          clEnqueueCopyBuffer(src_buffer = data, dst_buffer = copy, event_wait_list = [first, second], event = &done)
      - do: wait_while_the_gates_open()
        expect: {copy: data}
        check: done.command_type == CL_COMMAND_COPY_BUFFER

  - name: clEnqueueReadBufferRect
    rule: [clEnqueueReadBufferRect, event-command-type-table]
    steps:
      - call: >-
          clEnqueueReadBufferRect(buffer = data, ptr = room, blocking_read = CL_FALSE,
          event_wait_list = [first, second], event = &done)
      - do: wait_while_the_gates_open()
        expect: {room: data}
        check: done.command_type == CL_COMMAND_READ_BUFFER_RECT

  - name: clEnqueueWriteBufferRect
    rule: [clEnqueueWriteBufferRect, event-command-type-table]
    steps:
      - call: >-
          clEnqueueWriteBufferRect(buffer = data, ptr = room, blocking_write = CL_FALSE,
          event_wait_list = [first, second], event = &done)
      - do: wait_while_the_gates_open()
        expect: {data: room}
        check: done.command_type == CL_COMMAND_WRITE_BUFFER_RECT

  - name: clEnqueueCopyBufferRect
    rule: [clEnqueueCopyBufferRect, event-command-type-table]
    steps:
      - call: >-
          clEnqueueCopyBufferRect(src_buffer = data, dst_buffer = copy, event_wait_list = [first, second],
          event = &done)
      - do: wait_while_the_gates_open()
        expect: {copy: data}
        check: done.command_type == CL_COMMAND_COPY_BUFFER_RECT

  - name: clEnqueueFillBuffer
    rule: [clEnqueueFillBuffer, event-command-type-table]
    steps:
      - call: clEnqueueFillBuffer(buffer = data, pattern = int(7), event_wait_list = [first, second], event = &done)
      - do: wait_while_the_gates_open()
        expect: {data: 7}
        check: done.command_type == CL_COMMAND_FILL_BUFFER

  - name: clEnqueueMapBuffer
    rule: [clEnqueueMapBuffer, event-command-type-table]
    steps:
      - call: >-
          mapped = clEnqueueMapBuffer(buffer = data, blocking_map = CL_FALSE, event_wait_list = [first, second],
          event = &done)
      - do: wait_while_the_gates_open()
        expect: {mapped: 1}
        check: done.command_type == CL_COMMAND_MAP_BUFFER

  - name: clEnqueueUnmapMemObject
    rule: [clEnqueueUnmapMemObject, event-command-type-table]
    steps:
      - call: mapped = clEnqueueMapBuffer(queue, data)
      - call: >-
          clEnqueueUnmapMemObject(memobj = data, mapped_ptr = mapped, event_wait_list = [first, second], event = &done)
      - do: wait_while_the_gates_open()
        expect: {data: data}
        check: done.command_type == CL_COMMAND_UNMAP_MEM_OBJECT

  - name: clEnqueueMigrateMemObjects
    rule: [clEnqueueMigrateMemObjects, event-command-type-table]
    steps:
      - call: clEnqueueMigrateMemObjects(mem_objects = data, event_wait_list = [first, second], event = &done)
      - do: wait_while_the_gates_open()
        expect: {data: data}
        check: done.command_type == CL_COMMAND_MIGRATE_MEM_OBJECTS

  - name: clEnqueueMarkerWithWaitList
    rule: [clEnqueueMarkerWithWaitList, event-command-type-table]
    steps:
      - call: clEnqueueMarkerWithWaitList(event_wait_list = [first, second], event = &done)
      - do: wait_while_the_gates_open()
        check: done.command_type == CL_COMMAND_MARKER

  - name: clEnqueueBarrierWithWaitList
    rule: [clEnqueueBarrierWithWaitList, event-command-type-table]
    steps:
      - call: clEnqueueBarrierWithWaitList(event_wait_list = [first, second], event = &done)
      - do: wait_while_the_gates_open()
        check: done.command_type == CL_COMMAND_BARRIER

  - name: clEnqueueReadImage
    rule: [clEnqueueReadImage, event-command-type-table]
    images: &pictures
      picture: int4[2][2] = 4 with CL_RGBA, CL_SIGNED_INT32
      canvas: int4[2][2] = 5 with CL_RGBA, CL_SIGNED_INT32
    steps:
      - call: >-
          clEnqueueReadImage(image = picture, ptr = room, blocking_read = CL_FALSE, event_wait_list = [first, second],
          event = &done)
      - do: wait_while_the_gates_open()
        expect: {room: picture}
        check: done.command_type == CL_COMMAND_READ_IMAGE

  - name: clEnqueueWriteImage
    rule: [clEnqueueWriteImage, event-command-type-table]
    images: *pictures
    steps:
      - call: >-
          clEnqueueWriteImage(image = picture, ptr = room, blocking_write = CL_FALSE, event_wait_list = [first, second],
          event = &done)
      - do: wait_while_the_gates_open()
        expect: {picture: room}
        check: done.command_type == CL_COMMAND_WRITE_IMAGE

  - name: clEnqueueCopyImage
    rule: [clEnqueueCopyImage, event-command-type-table]
    images: *pictures
    steps:
      - call: >-
          clEnqueueCopyImage(src_image = picture, dst_image = canvas, event_wait_list = [first, second], event = &done)
      - do: wait_while_the_gates_open()
        expect: {canvas: picture}
        check: done.command_type == CL_COMMAND_COPY_IMAGE

  - name: clEnqueueCopyImageToBuffer
    rule: [clEnqueueCopyImageToBuffer, event-command-type-table]
    images: *pictures
    steps:
      - call: >-
          clEnqueueCopyImageToBuffer(src_image = picture, dst_buffer = data, event_wait_list = [first, second],
          event = &done)
      - do: wait_while_the_gates_open()
        expect: {data: picture}
        check: done.command_type == CL_COMMAND_COPY_IMAGE_TO_BUFFER

  - name: clEnqueueCopyBufferToImage
    rule: [clEnqueueCopyBufferToImage, event-command-type-table]
    images: *pictures
    steps:
      - call: >-
          clEnqueueCopyBufferToImage(src_buffer = data, dst_image = picture, event_wait_list = [first, second],
          event = &done)
      - do: wait_while_the_gates_open()
        expect: {picture: data}
        check: done.command_type == CL_COMMAND_COPY_BUFFER_TO_IMAGE

  - name: clEnqueueFillImage
    rule: [clEnqueueFillImage, event-command-type-table]
    images: *pictures
    steps:
      - call: >-
          clEnqueueFillImage(image = picture, fill_color = int4(7), event_wait_list = [first, second], event = &done)
      - do: wait_while_the_gates_open()
        expect: {picture: 7}
        check: done.command_type == CL_COMMAND_FILL_IMAGE

  - name: clEnqueueMapImage
    rule: [clEnqueueMapImage, event-command-type-table]
    images: *pictures
    steps:
      - call: >-
          mapped = clEnqueueMapImage(image = picture, blocking_map = CL_FALSE, event_wait_list = [first, second],
          event = &done)
      - do: wait_while_the_gates_open()
        expect: {mapped: picture}
        check: done.command_type == CL_COMMAND_MAP_IMAGE

  - name: clEnqueueSVMMemcpy
    rule: [clEnqueueSVMMemcpy, event-command-type-table]
    svm: &shared
      shared: int4[2][2] = 6
    steps:
      - call: >-
          clEnqueueSVMMemcpy(dst_ptr = room, src_ptr = shared, blocking_copy = CL_FALSE,
          event_wait_list = [first, second], event = &done)
      - do: wait_while_the_gates_open()
        expect: {room: shared}
        check: done.command_type == CL_COMMAND_SVM_MEMCPY

  - name: clEnqueueSVMMemFill
    rule: [clEnqueueSVMMemFill, event-command-type-table]
    svm: *shared
    steps:
      - call: clEnqueueSVMMemFill(svm_ptr = shared, pattern = int(7), event_wait_list = [first, second], event = &done)
      - do: wait_while_the_gates_open()
        expect: {shared: 7}
        check: done.command_type == CL_COMMAND_SVM_MEMFILL

  - name: clEnqueueSVMMap
    rule: [clEnqueueSVMMap, event-command-type-table]
    svm: *shared
    steps:
      - call: >-
          clEnqueueSVMMap(svm_ptr = shared, blocking_map = CL_FALSE, event_wait_list = [first, second], event = &done)
      - do: wait_while_the_gates_open()
        expect: {shared: shared}
        check: done.command_type == CL_COMMAND_SVM_MAP

  - name: clEnqueueSVMUnmap
    rule: [clEnqueueSVMUnmap, event-command-type-table]
    svm: *shared
    steps:
      - call: clEnqueueSVMMap(svm_ptr = shared)
      - call: clEnqueueSVMUnmap(svm_ptr = shared, event_wait_list = [first, second], event = &done)
      - do: wait_while_the_gates_open()
        expect: {shared: shared}
        check: done.command_type == CL_COMMAND_SVM_UNMAP

  - name: clEnqueueSVMMigrateMem
    rule: [clEnqueueSVMMigrateMem, event-command-type-table]
    requires: opencl >= 2.1
    svm: *shared
    steps:
      - call: clEnqueueSVMMigrateMem(svm_pointers = shared, event_wait_list = [first, second], event = &done)
      - do: wait_while_the_gates_open()
        expect: {shared: shared}
        check: opencl < 3.0 || done.command_type == CL_COMMAND_SVM_MIGRATE_MEM

  - name: clEnqueueSVMFree
    rule: [clEnqueueSVMFree, event-command-type-table]
    svm: *shared
    steps:
      - call: clEnqueueSVMFree(svm_pointers = shared, event_wait_list = [first, second], event = &done)
      - do: wait_while_the_gates_open()
        check: done.command_type == CL_COMMAND_SVM_FREE
