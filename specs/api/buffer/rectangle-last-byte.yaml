description: A rectangle that needs one byte more than its buffer has is refused, and so is one that lies far outside.
requires: opencl >= 1.1
rule: ${CALL}
matrix:
  CALL, SIDE, ARGUMENTS:
    read: [clEnqueueReadBufferRect, buffer, "data, ptr = room"]
    write: [clEnqueueWriteBufferRect, buffer, "data, ptr = room"]
    copy-from: [clEnqueueCopyBufferRect, src, "data, other"]
    copy-to: [clEnqueueCopyBufferRect, dst, "other, data"]
  ORIGIN, REGION, ROW_PITCH, SLICE_PITCH:
    by-width: [[0, 0, 0], [65, 1, 1], 0, 0]
    by-rows: [[0, 0, 0], [5, 7, 1], 10, 0]
    by-slices: [[0, 0, 0], [5, 2, 2], 10, 50]
    by-origin: [[1, 2, 1], [4, 1, 1], 10, 40]
    # These would fit if they were cut to 32 bits.
    far-origin: [[1 << 32, 0, 0], [4, 1, 1], 0, 0]
    far-rows: [[0, 1 << 16, 0], [4, 1, 1], 1 << 16, 0]
where: sizeof(size_t) == 8 || ORIGIN[0] < 2
buffers:
  data: uchar[64] = i
  other: uchar[256] = 200
host:
  room: uchar[256] = 201
call: >-
  ${CALL}(queue, ${ARGUMENTS}, region = REGION,
  ${SIDE}_origin = ORIGIN, ${SIDE}_row_pitch = ROW_PITCH, ${SIDE}_slice_pitch = SLICE_PITCH)
error: CL_INVALID_VALUE
expect: {data: data, other: other, room: room}
