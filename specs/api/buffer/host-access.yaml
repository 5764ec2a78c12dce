description: >-
  The CL_MEM_HOST_* flags of a buffer allow some of the host's reads, writes and mappings, and forbid the others.
rule: clEnqueueMapBuffer
requires: opencl >= 1.2
matrix:
  FLAG, READING, WRITING:
    host reads: [CL_MEM_HOST_READ_ONLY, CL_SUCCESS, CL_INVALID_OPERATION]
    host writes: [CL_MEM_HOST_WRITE_ONLY, CL_INVALID_OPERATION, CL_SUCCESS]
    no host access: [CL_MEM_HOST_NO_ACCESS, CL_INVALID_OPERATION, CL_INVALID_OPERATION]
buffers:
  data: int[8] = 10 + i with FLAG
host:
  room: int[8] = -1

cases:
  - name: read
    rule: ${READ}
    matrix:
      READ: [clEnqueueReadBuffer, clEnqueueReadBufferRect]
    call: ${READ}(queue, data, ptr = room)
    error: READING
    expect:
      room: if(READING == CL_SUCCESS, data[i], room[i])

  - name: write
    rule: ${WRITE}
    matrix:
      WRITE: [clEnqueueWriteBuffer, clEnqueueWriteBufferRect]
    call: ${WRITE}(queue, data, ptr = room)
    error: WRITING
    expect:
      data: if(WRITING == CL_SUCCESS, room[i], data[i])

  - name: map for reading
    call: clEnqueueMapBuffer(queue, data, map_flags = CL_MAP_READ)
    error: READING

  - name: map for writing
    matrix:
      MAP: [CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION]
    call: clEnqueueMapBuffer(queue, data, map_flags = MAP)
    error: WRITING

  - name: map for both
    call: clEnqueueMapBuffer(queue, data, map_flags = CL_MAP_READ | CL_MAP_WRITE)
    error: CL_INVALID_OPERATION
