description: A command on no bytes changes nothing, whether it is accepted or, as some versions ask, refused.
rule: ${CALL}
requires: opencl >= 1.2
buffers:
  data: uchar[64] = i
  copy: uchar[64] = 255 - i
host:
  room: uchar[64] = 99
matrix:
  CALL, ARGUMENTS:
    read: [clEnqueueReadBuffer, 'queue, data, offset = 8, size = 0, ptr = room']
    write: [clEnqueueWriteBuffer, 'queue, data, offset = 8, size = 0, ptr = room']
    copy: [clEnqueueCopyBuffer, 'queue, data, copy, 8, 16, size = 0']
    fill: [clEnqueueFillBuffer, 'queue, data, int(7), offset = 8, size = 0']
call: ${CALL}(${ARGUMENTS})
error: [CL_SUCCESS, CL_INVALID_VALUE]
expect: {data: data, copy: copy, room: room}
