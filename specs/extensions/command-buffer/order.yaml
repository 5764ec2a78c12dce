description: >-
  Sync points and barriers order the commands of a command buffer. The buffers are large, so that a command that starts
  too early sees or leaves old data.
import: shared.yaml
rule: [_recording_commands_to_a_command_buffer, cl_khr_command_buffer]
matrix:
  PROPERTIES: {in-order: 0, out-of-order: CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}
requires: PROPERTIES == 0 || offers_out_of_order()
let:
  N: min(1 << 16, device.max_mem_alloc_size / 16)
buffers:
  x: uint[N] = 0
  y: uint[N] = 0
  z: uint[N] = 0
procedures:
  # Clears what the last replay left, which would hide a wrong order.
  replay_thrice_for(first_half, second_half):
    - call: clFinalizeCommandBufferKHR(recording)
    - for: turn in 0..3
      steps:
        - write: {x: 0, y: 0, z: 0}
          do: replay(recording)
          expect:
            z: if(i < N / 2, first_half, second_half)
setup:
  - call: home = clCreateCommandQueue(properties = PROPERTIES)
  - call: recording = clCreateCommandBufferKHR(queues = [home])
cases:
  - name: an in-order queue needs no sync points
    rule: [_command_buffers, cl_khr_command_buffer]
    where: PROPERTIES == 0
    steps:
      - do: make_advance(y, 1)
      - call: clCommandFillBufferKHR(recording, buffer = x, pattern = uint(5))
      - call: clCommandCopyBufferKHR(recording, src_buffer = x, dst_buffer = y)
      - call: clCommandNDRangeKernelKHR(recording, kernel = advance, global_work_size = [N])
      - call: clCommandCopyBufferKHR(recording, src_buffer = y, dst_buffer = z)
      - call: clCommandFillBufferKHR(recording, buffer = z, pattern = uint(9), offset = 2 * N)
      - do: replay_thrice_for(16, 9)

  - name: a chain
    steps:
      - do: make_advance(y, 1)
      - call: clCommandFillBufferKHR(recording, buffer = x, pattern = uint(5), sync_point = &filled)
      - call: >-
          clCommandCopyBufferKHR(recording, src_buffer = x, dst_buffer = y, sync_point_wait_list = [filled],
          sync_point = &copied)
      - call: >-
          clCommandNDRangeKernelKHR(recording, kernel = advance, global_work_size = [N],
          sync_point_wait_list = [copied], sync_point = &computed)
      - call: >-
          clCommandCopyBufferRectKHR(recording, src_buffer = y, dst_buffer = z, region = [N, 4, 1],
          sync_point_wait_list = [computed], sync_point = &moved)
      - call: >-
          clCommandFillBufferKHR(recording, buffer = z, pattern = uint(9), offset = 2 * N,
          sync_point_wait_list = [moved], sync_point = &last)
        let: {points: "[filled, copied, computed, moved, last]"}
        check: all(count(other == point for other in points) == 1 for point in points)
      - do: replay_thrice_for(16, 9)

  - name: a chain through images
    requires: device.image_support
    images:
      near: uint4[N / 1024][256] = 0 with CL_RGBA, CL_UNSIGNED_INT32
      far: uint4[N / 1024][256] = 0 with CL_RGBA, CL_UNSIGNED_INT32
    steps:
      - call: clCommandFillBufferKHR(recording, buffer = x, pattern = uint(5), sync_point = &filled)
      - call: >-
          clCommandCopyBufferToImageKHR(recording, src_buffer = x, dst_image = near, sync_point_wait_list = [filled],
          sync_point = &loaded)
      - call: >-
          clCommandFillImageKHR(recording, image = near, fill_color = uint4(9), origin = [0, N / 2048, 0],
          sync_point_wait_list = [loaded], sync_point = &painted)
      - call: >-
          clCommandCopyImageKHR(recording, src_image = near, dst_image = far, sync_point_wait_list = [painted],
          sync_point = &copied)
      - call: clCommandCopyImageToBufferKHR(recording, src_image = far, dst_buffer = z, sync_point_wait_list = [copied])
      - do: finalize_and_replay(recording)
        expect:
          z: if(i < N / 2, 5, 9)

  - name: a command waits for all of its list
    steps:
      - do: make_advance(x, 7)
      - call: clCommandFillBufferKHR(recording, buffer = y, pattern = uint(1), size = 4, sync_point = &early)
      - call: clCommandNDRangeKernelKHR(recording, kernel = advance, global_work_size = [N / 2], sync_point = &computed)
      - call: clCommandFillBufferKHR(recording, buffer = x, pattern = uint(9), offset = 2 * N, sync_point = &filled)
      - call: >-
          clCommandCopyBufferKHR(recording, src_buffer = x, dst_buffer = z,
          sync_point_wait_list = [early, computed, filled, early])
      - do: replay_thrice_for(7, 9)

  - name: several commands wait for one
    steps:
      - do: make_advance(x, 7)
      - call: clCommandNDRangeKernelKHR(recording, kernel = advance, global_work_size = [N], sync_point = &computed)
      - for: part in 0..8
        steps:
          - call: >-
              clCommandCopyBufferKHR(recording, src_buffer = x, dst_buffer = z, src_offset = (7 - part) * N / 2,
              dst_offset = part * N / 2, size = N / 2, sync_point_wait_list = [computed])
      - do: replay_thrice_for(7, 7)

  - name: a barrier with no list waits for all before it
    rule: [clCommandBarrierWithWaitListKHR, cl_khr_command_buffer]
    steps:
      - do: make_advance(x, 7)
      - call: clCommandBarrierWithWaitListKHR(recording)
      - call: clCommandNDRangeKernelKHR(recording, kernel = advance, global_work_size = [N / 2])
      - call: clCommandFillBufferKHR(recording, buffer = x, pattern = uint(9), offset = 2 * N)
      - call: clCommandBarrierWithWaitListKHR(recording)
      - call: clCommandCopyBufferKHR(recording, src_buffer = x, dst_buffer = y)
      - call: clCommandBarrierWithWaitListKHR(recording)
      - call: clCommandCopyBufferKHR(recording, src_buffer = y, dst_buffer = z)
      - call: clCommandBarrierWithWaitListKHR(recording)
      - do: replay_thrice_for(7, 9)

  - name: a barrier with a list holds back all after it
    rule: [clCommandBarrierWithWaitListKHR, cl_khr_command_buffer]
    steps:
      - do: make_advance(x, 7)
      - call: clCommandNDRangeKernelKHR(recording, kernel = advance, global_work_size = [N], sync_point = &computed)
      - call: clCommandBarrierWithWaitListKHR(recording, sync_point_wait_list = [computed], sync_point = &passed)
      - call: clCommandCopyBufferKHR(recording, src_buffer = x, dst_buffer = z, src_offset = 2 * N, size = 2 * N)
      - call: >-
          clCommandCopyBufferKHR(recording, src_buffer = x, dst_buffer = z, dst_offset = 2 * N, size = 2 * N,
          sync_point_wait_list = [passed])
      - do: replay_thrice_for(7, 7)

  - name: a chain of 600 commands
    buffers:
      x: uint[601] = i + 1
    steps:
      - call: clCommandBarrierWithWaitListKHR(recording, sync_point = &point)
      - for: n in 0..600
        carry: [point]
        steps:
          - call: >-
              clCommandCopyBufferKHR(recording, src_buffer = x, dst_buffer = x, src_offset = 4 * n, dst_offset = 4 * n +
              4, size = 4, sync_point_wait_list = [point], sync_point = &point)
      - do: finalize_and_replay(recording)
        expect: {x: 1}
