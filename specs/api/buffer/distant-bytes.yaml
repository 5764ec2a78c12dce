description: >-
  Offsets, origins and pitches that need more than 16, 24, 31 or 32 bits reach their own bytes, and leave alone those
  that the cut number would name. Only a few pages of the buffer are touched.
matrix:
  BITS: [16, 24, 31, 32]
let:
  far: 1 << BITS
  unit: max(device.mem_base_addr_align / 8, 64)
  # Where it is cheap, there is room for two whole pitches, since some drivers refuse a rectangle with less.
  length: if(BITS <= 24, 2 * far, far) + unit
requires: [opencl >= 1.2, device.max_mem_alloc_size >= length, device.global_mem_size >= 2 * far]
host:
  near_bytes: uchar[64] = random()
  far_bytes: uchar[64] = random()
  fresh: uchar[16] = random()
  got: uchar[16] = 0
buffers:
  small: uchar[16] = fresh
setup:
  - call: huge = clCreateBuffer(size = length, errcode_ret = &status)
    error: [CL_SUCCESS, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_HOST_MEMORY, CL_OUT_OF_RESOURCES]
  - requires: status == CL_SUCCESS
    call: clEnqueueWriteBuffer(queue, huge, CL_TRUE, far, 64, far_bytes)
  - call: clEnqueueWriteBuffer(queue, huge, CL_TRUE, 0, 64, near_bytes)
procedures:
  fetch():
    - call: clEnqueueReadBuffer(queue, huge, CL_TRUE, 0, 64, &near)
    - call: clEnqueueReadBuffer(queue, huge, CL_TRUE, far, 64, &distant)

cases:
  - name: from
    rule: ${CALL}
    matrix:
      CALL, TARGET, ARGUMENTS:
        read: [clEnqueueReadBuffer, got, "CL_TRUE, far + 8, 16, got"]
        copy: [clEnqueueCopyBuffer, small, "small, far + 8, 0, 16"]
        read-x: [clEnqueueReadBufferRect, got, "CL_TRUE, [far + 8, 0, 0], region = [8, 2, 1], ptr = got"]
        read-z: [clEnqueueReadBufferRect, got, "CL_TRUE, [0, 1, far / 16], region = [8, 2, 1], ptr = got"]
        copy-x: [clEnqueueCopyBufferRect, small, "small, [far + 8, 0, 0], region = [8, 2, 1]"]
        copy-y: [clEnqueueCopyBufferRect, small, "small, [0, far / 8 + 1, 0], region = [8, 2, 1]"]
    call: ${CALL}(queue, huge, ${ARGUMENTS})
    expect:
      ${TARGET}: far_bytes[8 + i]

  - name: to
    rule: ${CALL}
    matrix:
      CALL, ARGUMENTS:
        write: [clEnqueueWriteBuffer, "huge, CL_TRUE, far + 16, 16, fresh"]
        copy: [clEnqueueCopyBuffer, "small, huge, 0, far + 16, 16"]
        fill: [clEnqueueFillBuffer, "huge, fresh, 16, far + 16, 16"]
        write-x: [clEnqueueWriteBufferRect, "huge, CL_TRUE, [far + 16, 0, 0], region = [8, 2, 1], ptr = fresh"]
        write-y: [clEnqueueWriteBufferRect, "huge, CL_TRUE, [0, far / 8 + 2, 0], region = [8, 2, 1], ptr = fresh"]
        copy-x: [clEnqueueCopyBufferRect, "small, huge, dst_origin = [far + 16, 0, 0], region = [8, 2, 1]"]
        copy-z: [clEnqueueCopyBufferRect, "small, huge, dst_origin = [0, 0, far / 16 + 1], region = [8, 2, 1]"]
    steps:
      - call: ${CALL}(queue, ${ARGUMENTS})
      - &written
        do: fetch()
        expect:
          near: near_bytes
          distant: if(i / 16 == 1, fresh[i - 16], far_bytes[i])

  - name: a copy by just that distance is no overlap
    rule: clEnqueueCopyBuffer
    steps:
      - call: clEnqueueCopyBuffer(queue, huge, huge, 0, far, 64)
      - do: fetch()
        expect: {near: near_bytes, distant: near_bytes}

  - name: a pitch
    rule: [clEnqueueReadBufferRect, clEnqueueWriteBufferRect, clEnqueueCopyBufferRect]
    matrix:
      REGION, PITCH: {row: [[8, 2, 1], row_pitch], slice: [[8, 1, 2], slice_pitch]}
    steps:
      - call: clEnqueueReadBufferRect(queue, huge, region = REGION, buffer_${PITCH} = far + 8, ptr = got)
        expect:
          got: if(i < 8, near_bytes[i], far_bytes[i])
      - call: clEnqueueWriteBufferRect(queue, huge, region = REGION, buffer_${PITCH} = far + 8, ptr = fresh)
      - do: fetch()
        expect:
          near: if(i < 8, fresh[i], near_bytes[i])
          distant: if(i / 8 == 1, fresh[i], far_bytes[i])
      - write: {small: 0}
        call: clEnqueueCopyBufferRect(queue, huge, small, region = REGION, src_${PITCH} = far + 8)
        expect: {small: fresh}

  - name: a mapping
    rule: clEnqueueMapBuffer
    steps:
      - call: mapped = clEnqueueMapBuffer(queue, huge, offset = far + 16, size = 16)
        expect: {mapped: "far_bytes[16 + i]"}
      - write: {mapped: fresh}
        call: clEnqueueUnmapMemObject(queue, huge, mapped)
      - *written

  - name: a sub-buffer
    rule: clCreateSubBuffer
    steps:
      - call: part = clCreateSubBuffer(huge, buffer_create_info = cl_buffer_region(far, 64))
        expect: {part: far_bytes}
        check: [part.offset == far, huge.size == length]
      - call: clEnqueueCopyBuffer(queue, small, part, 0, 16, 16)
      - *written

  - name: a long sub-buffer
    rule: clCreateSubBuffer
    steps:
      - call: part = clCreateSubBuffer(huge, buffer_create_info = cl_buffer_region(0, far + 32))
        check: part.size == far + 32
      - call: clEnqueueWriteBuffer(queue, part, CL_TRUE, far + 16, 16, fresh)
      - *written

  - name: a kernel
    rule: clCreateSubBuffer
    source: |
      kernel void take(global const uchar *part, global uchar *to) { to[get_global_id(0)] = part[get_global_id(0)]; }
    steps:
      - call: part = clCreateSubBuffer(huge, buffer_create_info = cl_buffer_region(far, 64))
      - run: take(part, small)
        global: 16
        expect: {small: "far_bytes[i]"}

  - name: an image
    rule: [clEnqueueCopyBufferToImage, clEnqueueCopyImageToBuffer]
    images:
      picture: uchar4[2][2] with CL_RGBA, CL_UNSIGNED_INT8
    steps:
      - call: clEnqueueCopyBufferToImage(queue, huge, picture, far + 8)
        expect: {picture: "far_bytes[8 + 8 * i + 4 * j + lane]"}
      - write: {picture: "fresh[8 * i + 4 * j + lane]"}
        call: clEnqueueCopyImageToBuffer(queue, picture, huge, dst_offset = far + 16)
      - *written
