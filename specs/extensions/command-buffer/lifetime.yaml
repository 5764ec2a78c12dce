description: A command buffer keeps alive what its commands name, lives until its replays end, and then lets all go.
import: shared.yaml
rule: [_command_buffers, cl_khr_command_buffer]
buffers:
  x: uint[8] = i + 1
  y: uint[8] = 0
cases:
  - name: a buffer
    matrix:
      COMMAND, OPERANDS, RESULT:
        source: [clCommandCopyBufferKHR, "src_buffer = doomed, dst_buffer = y", 20 + i]
        rectangle: [clCommandCopyBufferRectKHR, "src_buffer = doomed, dst_buffer = y, region = [8, 4, 1]", 20 + i]
        target: [clCommandCopyBufferKHR, "src_buffer = x, dst_buffer = doomed", 0]
        filled: [clCommandFillBufferKHR, "buffer = doomed, pattern = uint(1)", 0]
    host:
      start: uint[8] = 20 + i
    steps:
      - call: doomed = clCreateBuffer(flags = CL_MEM_COPY_HOST_PTR, host_ptr = start)
      - call: clSetMemObjectDestructorCallback(doomed, &freed)
      - call: recording = clCreateCommandBufferKHR()
      - call: ${COMMAND}(recording, ${OPERANDS})
      - call: clReleaseMemObject(doomed)
        check: freed.count == 0
      - do: finalize_and_replay(recording)
      - write: {y: 0}
        do: replay(recording)
        expect: {y: "${RESULT}"}
        check: freed.count == 0

  - name: an image
    matrix:
      COMMAND, OPERANDS, RESULT:
        source: [clCommandCopyImageToBufferKHR, "src_image = doomed, dst_buffer = y", 20 + i]
        target: [clCommandCopyBufferToImageKHR, "src_buffer = x, dst_image = doomed", 0]
        filled: [clCommandFillImageKHR, "image = doomed, fill_color = uint4(1)", 0]
    requires: device.image_support
    host:
      start: uint[8] = 20 + i
    steps:
      - call: >-
          doomed = clCreateImage(flags = CL_MEM_COPY_HOST_PTR, image_format = cl_image_format(CL_RGBA,
          CL_UNSIGNED_INT8), image_desc = cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 4, 2), host_ptr = start)
      - call: clSetMemObjectDestructorCallback(doomed, &freed)
      - call: recording = clCreateCommandBufferKHR()
      - call: ${COMMAND}(recording, ${OPERANDS})
      - call: clReleaseMemObject(doomed)
        check: freed.count == 0
      - do: finalize_and_replay(recording)
      - write: {y: 0}
        do: replay(recording)
        expect: {y: "${RESULT}"}
        check: freed.count == 0

  - name: a kernel and its program
    steps:
      - call: own = clCreateProgramWithSource(strings = [source])
      - call: clBuildProgram(own)
      - call: advance = clCreateKernel(own, "advance")
      - call: clSetKernelArg(advance, 0, arg_value = x)
      - call: clSetKernelArg(advance, 1, arg_value = uint(4))
      - call: recording = clCreateCommandBufferKHR()
      - call: clCommandNDRangeKernelKHR(recording, kernel = advance, global_work_size = [8])
      - call: clReleaseKernel(advance)
      - call: clReleaseProgram(own)
      - do: finalize_and_replay(recording)
      - do: replay(recording)
        expect: {x: "advanced(advanced(x[i], 4), 4)"}

  - name: a queue
    requires: from_revision(3)
    steps:
      - call: home = clCreateCommandQueue()
      - call: recording = clCreateCommandBufferKHR(queues = [home])
      - call: clReleaseCommandQueue(home)
      - call: clCommandCopyBufferKHR(recording, src_buffer = x, dst_buffer = y)
      - do: finalize_and_replay(recording)
        expect: {y: x}

  - name: a replay outlives the last reference
    rule: [clReleaseCommandBufferKHR, cl_khr_command_buffer]
    steps:
      - do: make_advance(x, 4)
      - call: recording = clCreateCommandBufferKHR()
      - call: clCommandNDRangeKernelKHR(recording, kernel = advance, global_work_size = [8], sync_point = &computed)
      - call: clCommandCopyBufferKHR(recording, src_buffer = x, dst_buffer = y, sync_point_wait_list = [computed])
      - call: clCommandFillBufferKHR(recording, buffer = x, pattern = uint(8))
      - call: clFinalizeCommandBufferKHR(recording)
      - call: gate = clCreateUserEvent()
      - call: clEnqueueCommandBufferKHR(command_buffer = recording, event_wait_list = [gate], event = &done)
      - call: clReleaseCommandBufferKHR(recording)
      - call: clReleaseKernel(advance)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clWaitForEvents(event_list = [done])
        expect: {x: 8, y: "advanced(x[i], 4)"}

  - name: its end frees what it kept
    timeout: 20s
    matrix:
      COMMAND, OPERANDS:
        source: [clCommandCopyBufferKHR, "src_buffer = doomed, dst_buffer = y"]
        target: [clCommandCopyBufferKHR, "src_buffer = x, dst_buffer = doomed"]
        rectangle: [clCommandCopyBufferRectKHR, "src_buffer = doomed, dst_buffer = y, region = [8, 4, 1]"]
        filled: [clCommandFillBufferKHR, "buffer = doomed, pattern = uint(1)"]
    steps:
      - call: doomed = clCreateBuffer(size = 32)
      - call: clSetMemObjectDestructorCallback(doomed, &freed)
      - call: home = clCreateCommandQueue()
      - call: recording = clCreateCommandBufferKHR(queues = [home])
      - call: ${COMMAND}(recording, ${OPERANDS})
      - call: clReleaseMemObject(doomed)
      - do: finalize_and_replay(recording)
      - do: replay(recording)
      - call: clReleaseCommandBufferKHR(recording)
      # The queue goes too, in case it holds on to its last command.
      - call: clFinish(home)
      - call: clReleaseCommandQueue(home)
        wait: freed.count == 1

  - name: one that was never replayed lets go too
    timeout: 20s
    rule: [clReleaseCommandBufferKHR, cl_khr_command_buffer]
    matrix: {IS_FINALIZED: {recording: false, finalized: true}}
    steps:
      - call: doomed = clCreateBuffer(size = 32)
      - call: clSetMemObjectDestructorCallback(doomed, &freed)
      - call: recording = clCreateCommandBufferKHR()
      - call: clCommandCopyBufferKHR(recording, src_buffer = doomed, dst_buffer = x)
      - call: clReleaseMemObject(doomed)
      - when: IS_FINALIZED
        call: clFinalizeCommandBufferKHR(recording)
      - call: clReleaseCommandBufferKHR(recording)
        wait: freed.count == 1
        expect: {x: x}

  - name: references are counted
    rule: [clRetainCommandBufferKHR, clReleaseCommandBufferKHR, cl_khr_command_buffer]
    steps:
      - call: recording = clCreateCommandBufferKHR()
        check: recording.reference_count_khr == 1
      - call: clRetainCommandBufferKHR(recording)
        check: recording.reference_count_khr == 2
      - call: clCommandCopyBufferKHR(recording, src_buffer = x, dst_buffer = y)
      - call: clReleaseCommandBufferKHR(recording)
        check: recording.reference_count_khr == 1
      - do: finalize_and_replay(recording)
        expect: {y: x}
