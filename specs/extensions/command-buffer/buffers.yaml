description: A recorded copy or fill does nothing until it is replayed, and then works on what the buffers hold by then.
import: shared.yaml
buffers:
  x: uchar[512] = random()
  y: uchar[512] = random()
setup:
  - call: recording = clCreateCommandBufferKHR()
cases:
  - name: a copy
    rule: [clCommandCopyBufferKHR, cl_khr_command_buffer]
    steps:
      - call: >-
          clCommandCopyBufferKHR(recording, src_buffer = x, dst_buffer = y, src_offset = 3, dst_offset = 70, size = 41)
      - call: clFinalizeCommandBufferKHR(recording)
        expect: {y: y}
      - for: turn in 0..3
        steps:
          - write: {x: random(), y: random()}
            do: replay(recording)
            expect:
              x: x
              y: if(i >= 70 && i < 111, x[i - 67], y[i])

  - name: a copy within one buffer
    rule: [clCommandCopyBufferKHR, cl_khr_command_buffer]
    steps:
      - call: >-
          clCommandCopyBufferKHR(recording, src_buffer = x, dst_buffer = x, src_offset = 105, dst_offset = 5,
          size = 100)
      - do: finalize_and_replay(recording)
        expect:
          x: if(i >= 5 && i < 105, x[i + 100], x[i])

  - name: a copy ignores the flags of access
    rule: [clCommandCopyBufferKHR, cl_khr_command_buffer]
    buffers:
      x: uchar[512] = random() with CL_MEM_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS
      y: uchar[512] = random() with CL_MEM_READ_ONLY | CL_MEM_HOST_READ_ONLY
    steps:
      - call: clCommandCopyBufferKHR(recording, src_buffer = x, dst_buffer = y)
      - do: finalize_and_replay(recording)
        expect: {y: x}

  - name: a rectangle
    rule: [clCommandCopyBufferRectKHR, cl_khr_command_buffer]
    buffers:
      x: uchar[4][6][11] = random()
      y: uchar[5][7][9] = random()
    steps:
      - call: >-
          clCommandCopyBufferRectKHR(recording, src_buffer = x, dst_buffer = y, src_origin = [4, 2, 1],
          dst_origin = [1, 3, 2], region = [5, 3, 2], src_row_pitch = 11, src_slice_pitch = 66, dst_row_pitch = 9,
          dst_slice_pitch = 63)
      - call: clFinalizeCommandBufferKHR(recording)
        expect: {y: y}
      - for: turn in 0..2
        steps:
          - write: {x: random(), y: random()}
            do: replay(recording)
            expect:
              y: if(i >= 2 && i < 4 && j >= 3 && j < 6 && k >= 1 && k < 6, x[i - 1][j - 1][k + 3], y[i][j][k])

  - name: a rectangle packed by pitches of zero
    rule: [clCommandCopyBufferRectKHR, cl_khr_command_buffer]
    steps:
      - call: >-
          clCommandCopyBufferRectKHR(recording, src_buffer = x, dst_buffer = y, region = [5, 3, 2], src_row_pitch = 16)
      - do: finalize_and_replay(recording)
        expect:
          y: if(i < 30, x[i / 5 * 16 + i % 5], y[i])

  - name: a fill
    rule: [clCommandFillBufferKHR, cl_khr_command_buffer]
    matrix: {SIZE: [1, 2, 4, 16, 64, 128]}
    requires: SIZE <= 64 || has(long)
    let:
      PATTERN: uchar[SIZE] = uchar(7 * i + 1)
    host:
      pattern: uchar[SIZE] = PATTERN
    steps:
      - call: clCommandFillBufferKHR(recording, buffer = y, pattern = pattern, offset = SIZE, size = 2 * SIZE)
      # The driver must have made its own copy of the pattern.
      - write: {pattern: 0}
        call: clFinalizeCommandBufferKHR(recording)
        expect: {y: y}
      - for: turn in 0..2
        steps:
          - write: {y: random()}
            do: replay(recording)
            expect:
              y: if(i >= SIZE && i < 3 * SIZE, PATTERN[i % SIZE], y[i])

  - name: sub-buffers
    rule: [clCommandCopyBufferKHR, clCommandFillBufferKHR, cl_khr_command_buffer]
    let:
      STEP: device.mem_base_addr_align / 8
    buffers:
      x: uchar[4 * STEP] = random()
      y: uchar[4 * STEP] = random()
    steps:
      - call: from = clCreateSubBuffer(x, buffer_create_info = cl_buffer_region(origin = STEP, size = STEP))
      - call: to = clCreateSubBuffer(y, buffer_create_info = cl_buffer_region(origin = 2 * STEP, size = STEP))
      - call: >-
          clCommandCopyBufferKHR(recording, src_buffer = from, dst_buffer = to, src_offset = 1, dst_offset = 2,
          size = 9)
      - call: clCommandFillBufferKHR(recording, buffer = to, pattern = uchar(77), offset = 20, size = 5)
      - call: clFinalizeCommandBufferKHR(recording)
      - for: turn in 0..2
        steps:
          - write: {x: random(), y: random()}
            do: replay(recording)
            expect:
              y: >-
                if(i >= 2 * STEP + 2 && i < 2 * STEP + 11, x[i - STEP - 1],
                if(i >= 2 * STEP + 20 && i < 2 * STEP + 25, 77, y[i]))

  - name: buffers on host memory, changed through a map
    rule: [clCommandCopyBufferKHR, cl_khr_command_buffer]
    host:
      memory: int[16] = i
    buffers:
      y: int[16] = 0
    steps:
      - call: shared = clCreateBuffer(flags = CL_MEM_USE_HOST_PTR, host_ptr = memory)
      - call: clCommandCopyBufferKHR(recording, src_buffer = shared, dst_buffer = y)
      - do: finalize_and_replay(recording)
        expect: {y: i}
      - call: mapped = clEnqueueMapBuffer(buffer = shared)
      - write: {mapped: 100 - i}
        call: clEnqueueUnmapMemObject(memobj = shared, mapped_ptr = mapped)
      - do: replay(recording)
        expect: {y: 100 - i}
