description: Every function that records a command refuses the same mistakes, and then has recorded nothing.
import: shared.yaml
rule: ["${COMMAND}", cl_khr_command_buffer]
matrix:
  COMMAND, USES, OPERANDS:
    barrier: [clCommandBarrierWithWaitListKHR, nothing, sync_point = &passed]
    copy: [clCommandCopyBufferKHR, buffers, "src_buffer = x, dst_buffer = y"]
    rectangle: [clCommandCopyBufferRectKHR, buffers, "src_buffer = x, dst_buffer = y, region = [8, 2, 1]"]
    fill: [clCommandFillBufferKHR, buffers, "buffer = y, pattern = uint(9)"]
    kernel: [clCommandNDRangeKernelKHR, kernel, "kernel = advance, global_work_size = [8]"]
    to-image: [clCommandCopyBufferToImageKHR, images, "src_buffer = x, dst_image = near"]
    from-image: [clCommandCopyImageToBufferKHR, images, "src_image = near, dst_buffer = y"]
    image-copy: [clCommandCopyImageKHR, images, "src_image = near, dst_image = far"]
    image-fill: [clCommandFillImageKHR, images, "image = near, fill_color = uint4(9)"]
    svm-copy: [clCommandSVMMemcpyKHR, svm, "dst_ptr = there, src_ptr = here, size = 32"]
    svm-fill: [clCommandSVMMemFillKHR, svm, "svm_ptr = there, pattern = uint(9), size = 32"]
let:
  FORMAT: cl_image_format(CL_RGBA, CL_UNSIGNED_INT8)
buffers:
  x: uint[8] = 100 + i
  y: uint[8] = i
procedures:
  expect_nothing_recorded():
    - do: finalize_and_replay(recording)
      expect: {y: i}
setup:
  - when: '"${USES}" == "kernel"'
    do: make_advance(y, 1)
  - when: '"${USES}" == "images"'
    requires: device.image_support
    steps:
      - call: near = clCreateImage(image_format = FORMAT, image_desc = cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 4, 2))
      - call: far = clCreateImage(image_format = FORMAT, image_desc = cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 4, 2))
  - when: '"${USES}" == "svm"'
    requires: [from_revision(4), opencl >= 2.0, device.svm_capabilities != 0]
    steps:
      - call: here = clSVMAlloc(size = 32)
      - call: there = clSVMAlloc(size = 32)
  - call: recording = clCreateCommandBufferKHR()
  - call: clCommandBarrierWithWaitListKHR(recording, sync_point = &point)
cases:
  - name: a NULL command buffer
    call: ${COMMAND}(NULL, ${OPERANDS})
    error: CL_INVALID_COMMAND_BUFFER_KHR

  - name: a finalized command buffer
    steps:
      - call: clFinalizeCommandBufferKHR(recording)
      - call: ${COMMAND}(recording, ${OPERANDS})
        error: CL_INVALID_OPERATION
      - do: replay(recording)
        expect: {y: i}

  - name: a queue that may not be named
    steps:
      - call: other = clCreateCommandQueue()
      - call: ${COMMAND}(recording, if(has("cl_khr_command_buffer_multi_device"), other, queue), ${OPERANDS})
        error: CL_INVALID_COMMAND_QUEUE
      - do: expect_nothing_recorded()

  - name: a mutable handle
    requires: '"${USES}" != "kernel" || not has("cl_khr_command_buffer_mutable_dispatch")'
    steps:
      - call: ${COMMAND}(recording, ${OPERANDS}, mutable_handle = &handle)
        error: CL_INVALID_VALUE
      - do: expect_nothing_recorded()

  - name: an unknown property
    requires: '"${USES}" == "kernel" || from_revision(5)'
    steps:
      - call: ${COMMAND}(recording, properties = [0x7FFF, 1], ${OPERANDS})
        error: CL_INVALID_VALUE
      - do: expect_nothing_recorded()

  - name: a wrong count of sync points
    steps:
      - call: ${COMMAND}(recording, ${OPERANDS}, num_sync_points_in_wait_list = 1, sync_point_wait_list = NULL)
        error: CL_INVALID_SYNC_POINT_WAIT_LIST_KHR
      - call: ${COMMAND}(recording, ${OPERANDS}, num_sync_points_in_wait_list = 0, sync_point_wait_list = [point])
        error: CL_INVALID_SYNC_POINT_WAIT_LIST_KHR
      - do: expect_nothing_recorded()

  - name: a sync point that was never given out
    steps:
      - call: ${COMMAND}(recording, ${OPERANDS}, sync_point_wait_list = [point, uint(point + 1000)])
        error: CL_INVALID_SYNC_POINT_WAIT_LIST_KHR
      - do: expect_nothing_recorded()
