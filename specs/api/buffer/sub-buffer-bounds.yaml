description: A command must stay inside a sub-buffer although its parent has room, and may use it to its last byte.
requires: opencl >= 1.2
rule: ${CALL}
let:
  start: device.mem_base_addr_align / 8
matrix:
  # Each uses 16 bytes from AT on.
  CALL, ARGUMENTS:
    read: [clEnqueueReadBuffer, "part, CL_TRUE, AT, 16, room"]
    write: [clEnqueueWriteBuffer, "part, CL_TRUE, AT, 16, room"]
    copy-from: [clEnqueueCopyBuffer, "part, other, AT, 0, 16"]
    copy-to: [clEnqueueCopyBuffer, "other, part, 0, AT, 16"]
    fill: [clEnqueueFillBuffer, "part, uchar(9), 1, AT, 16"]
    map: [clEnqueueMapBuffer, "part, offset = AT, size = 16"]
    read-rect: [clEnqueueReadBufferRect, "part, CL_TRUE, [AT, 0, 0], region = [4, 2, 2], ptr = room"]
    write-rect: [clEnqueueWriteBufferRect, "part, CL_TRUE, [AT, 0, 0], region = [4, 2, 2], ptr = room"]
    copy-rect-from: [clEnqueueCopyBufferRect, "part, other, src_origin = [AT, 0, 0], region = [4, 2, 2]"]
    copy-rect-to: [clEnqueueCopyBufferRect, "other, part, dst_origin = [AT, 0, 0], region = [4, 2, 2]"]
  AT, STATUS: {to-the-end: [32, CL_SUCCESS], one-more: [33, CL_INVALID_VALUE]}
buffers:
  parent: uchar[start + 256] = random()
  other: uchar[256] = 1
host:
  room: uchar[256] = 2
steps:
  - call: part = clCreateSubBuffer(parent, buffer_create_info = cl_buffer_region(start, 48))
  - call: ${CALL}(queue, ${ARGUMENTS})
    error: STATUS
  - when: '"${CALL}" != "clEnqueueMapBuffer"'
    expect:
      parent: if(STATUS == CL_SUCCESS && i >= start + 32 && i < start + 48, _, parent[i])
