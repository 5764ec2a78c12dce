description: >-
  A command is checked when it is recorded, as its twin is when it is enqueued, and a refused one leaves no trace.
import: shared.yaml
buffers:
  x: uint[8] = 100 + i
  y: uint[8] = i
procedures:
  expect_it_still_records():
    - call: clCommandFillBufferKHR(recording, buffer = y, pattern = uint(9), offset = 28)
    - do: finalize_and_replay(recording)
      expect: {y: "if(i < 7, i, 9)"}
setup:
  - call: recording = clCreateCommandBufferKHR()
cases:
  - name: a copy
    rule: [clCommandCopyBufferKHR, cl_khr_command_buffer]
    matrix:
      OPERANDS, ERROR:
        from NULL: ["src_buffer = NULL, dst_buffer = y, size = 4", CL_INVALID_MEM_OBJECT]
        to NULL: ["src_buffer = x, dst_buffer = NULL, size = 4", CL_INVALID_MEM_OBJECT]
        past the source: ["src_buffer = x, dst_buffer = y, src_offset = 1, size = 32", CL_INVALID_VALUE]
        past the target: ["src_buffer = x, dst_buffer = y, dst_offset = 1, size = 32", CL_INVALID_VALUE]
        overlapping: ["src_buffer = y, dst_buffer = y, dst_offset = 4, size = 8", CL_MEM_COPY_OVERLAP]
    steps:
      - call: clCommandCopyBufferKHR(recording, ${OPERANDS})
        error: ERROR
      - do: expect_it_still_records()

  - name: a rectangle
    rule: [clCommandCopyBufferRectKHR, cl_khr_command_buffer]
    matrix:
      OPERANDS, ERROR:
        from NULL: ["src_buffer = NULL, dst_buffer = y, region = [4, 1, 1]", CL_INVALID_MEM_OBJECT]
        empty: ["src_buffer = x, dst_buffer = y, region = [4, 0, 1]", CL_INVALID_VALUE]
        too large: ["src_buffer = x, dst_buffer = y, region = [8, 5, 1]", CL_INVALID_VALUE]
        small pitch: ["src_buffer = x, dst_buffer = y, region = [8, 2, 1], dst_row_pitch = 4", CL_INVALID_VALUE]
        overlapping: ["src_buffer = y, dst_buffer = y, dst_origin = [4, 0, 0], region = [8, 2, 1]", CL_MEM_COPY_OVERLAP]
    steps:
      - call: clCommandCopyBufferRectKHR(recording, ${OPERANDS})
        error: ERROR
      - do: expect_it_still_records()

  - name: a fill
    rule: [clCommandFillBufferKHR, cl_khr_command_buffer]
    matrix:
      OPERANDS, ERROR:
        of NULL: ["buffer = NULL, pattern = uint(1), size = 4", CL_INVALID_MEM_OBJECT]
        no pattern: ["buffer = y, pattern = NULL, pattern_size = 4", CL_INVALID_VALUE]
        odd pattern: ["buffer = y, pattern = uint(1), pattern_size = 3, size = 12", CL_INVALID_VALUE]
        unaligned: ["buffer = y, pattern = uint(1), offset = 2, size = 4", CL_INVALID_VALUE]
        past the end: ["buffer = y, pattern = uint(1), offset = 4, size = 32", CL_INVALID_VALUE]
    steps:
      - call: clCommandFillBufferKHR(recording, ${OPERANDS})
        error: ERROR
      - do: expect_it_still_records()

  - name: images
    rule: ["${COMMAND}", cl_khr_command_buffer]
    matrix:
      COMMAND, OPERANDS, ERROR:
        fill past the edge:
          [clCommandFillImageKHR, "image = near, fill_color = uint4(1), region = [5, 1, 1]", CL_INVALID_VALUE]
        fill of a buffer:
          [clCommandFillImageKHR, "image = y, fill_color = uint4(1), region = [1, 1, 1]", CL_INVALID_MEM_OBJECT]
        other formats: [clCommandCopyImageKHR, "src_image = near, dst_image = signed", CL_IMAGE_FORMAT_MISMATCH]
        overlapping:
          [clCommandCopyImageKHR, "src_image = near, dst_image = near, dst_origin = [1, 0, 0]", CL_MEM_COPY_OVERLAP]
        from past a buffer:
          [clCommandCopyBufferToImageKHR, "src_buffer = x, dst_image = near, src_offset = 4", CL_INVALID_VALUE]
        to past a buffer:
          [clCommandCopyImageToBufferKHR, "src_image = near, dst_buffer = y, dst_offset = 4", CL_INVALID_VALUE]
    requires: device.image_support
    images:
      near: uchar4[2][4] = 1 with CL_RGBA, CL_UNSIGNED_INT8
      signed: char4[2][4] = 1 with CL_RGBA, CL_SIGNED_INT8
    steps:
      - call: ${COMMAND}(recording, ${OPERANDS})
        error: ERROR
      - do: expect_it_still_records()

  - name: a launch
    rule: [clCommandNDRangeKernelKHR, cl_khr_command_buffer]
    matrix:
      OPERANDS, ERROR:
        of NULL: ["kernel = NULL, global_work_size = [8]", CL_INVALID_KERNEL]
        no dimensions: ["kernel = advance, work_dim = 0, global_work_size = [8]", CL_INVALID_WORK_DIMENSION]
        too large a group:
          - kernel = advance, global_work_size = [1 << 20], local_work_size = [1 << 20]
          - "[CL_INVALID_WORK_GROUP_SIZE, CL_INVALID_WORK_ITEM_SIZE]"
    steps:
      - do: make_advance(y, 1)
      - call: clCommandNDRangeKernelKHR(recording, ${OPERANDS})
        error: ${ERROR}
      - do: expect_it_still_records()

  - name: a launch with an argument missing
    rule: [clCommandNDRangeKernelKHR, cl_khr_command_buffer]
    requires: not since("cl_khr_command_buffer_mutable_dispatch", 0, 9, 5)
    steps:
      - call: advance = clCreateKernel(program, "advance")
      - call: clSetKernelArg(advance, 0, arg_value = y)
      - call: clCommandNDRangeKernelKHR(recording, kernel = advance, global_work_size = [8])
        error: CL_INVALID_KERNEL_ARGS
      - do: expect_it_still_records()

  - name: another context
    rule: ["${COMMAND}", cl_khr_command_buffer]
    matrix:
      COMMAND, OPERANDS:
        copy: [clCommandCopyBufferKHR, "src_buffer = foreign, dst_buffer = y"]
        fill: [clCommandFillBufferKHR, "buffer = foreign, pattern = uint(1)"]
    steps:
      - let: {elsewhere: new_context(device)}
      - call: foreign = clCreateBuffer(elsewhere, size = 32)
      - call: ${COMMAND}(recording, ${OPERANDS})
        error: CL_INVALID_CONTEXT
      - do: expect_it_still_records()
