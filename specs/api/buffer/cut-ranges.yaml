description: A range far outside a buffer is refused, though it would lie inside if its numbers were cut to fewer bits.
requires: [opencl >= 1.2, sizeof(size_t) * 8 > BITS]
rule: ${CALL}
matrix:
  CALL, ARGUMENTS:
    read: [clEnqueueReadBuffer, "queue, data, CL_TRUE, far, 16, room"]
    write: [clEnqueueWriteBuffer, "queue, data, CL_TRUE, far, 16, room"]
    copy-from: [clEnqueueCopyBuffer, "queue, data, other, far, 0, 16"]
    copy-to: [clEnqueueCopyBuffer, "queue, other, data, 0, far, 16"]
    copy-size: [clEnqueueCopyBuffer, "queue, other, data, 0, 0, far + 16"]
    fill: [clEnqueueFillBuffer, "queue, data, int(7), 4, far, 16"]
    fill-size: [clEnqueueFillBuffer, "queue, data, int(7), 4, 0, far + 16"]
    map: [clEnqueueMapBuffer, "queue, data, offset = far, size = 16"]
    map-size: [clEnqueueMapBuffer, "queue, data, size = far + 16"]
    sub-buffer: [clCreateSubBuffer, "data, buffer_create_info = cl_buffer_region(far, 16)"]
    sub-buffer-size: [clCreateSubBuffer, "data, buffer_create_info = cl_buffer_region(0, far + 16)"]
  BITS: [32, 63]
let:
  far: 1 << BITS
buffers:
  data: uchar[64] = i
  other: uchar[64] = 200
host:
  room: uchar[64] = 201
call: ${CALL}(${ARGUMENTS})
error: CL_INVALID_VALUE
expect: {data: data, other: other, room: room}
