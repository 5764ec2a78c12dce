description: >-
  The CL_MEM_HOST_* flags of an image allow some of the host's reads, writes and mappings, and forbid the others.
rule: clEnqueueMapImage
requires: opencl >= 1.2
matrix:
  FLAG, READING, WRITING:
    host reads: [CL_MEM_HOST_READ_ONLY, CL_SUCCESS, CL_INVALID_OPERATION]
    host writes: [CL_MEM_HOST_WRITE_ONLY, CL_INVALID_OPERATION, CL_SUCCESS]
    no host access: [CL_MEM_HOST_NO_ACCESS, CL_INVALID_OPERATION, CL_INVALID_OPERATION]
images:
  picture: uchar4[2][3] = random() with CL_RGBA, CL_UNSIGNED_INT8, FLAG
host:
  room: uchar4[2][3] = random()

cases:
  - name: read
    rule: clEnqueueReadImage
    call: clEnqueueReadImage(queue, picture, ptr = room)
    error: READING
    expect:
      room: if(READING == CL_SUCCESS, picture[i][j], room[i][j])

  - name: write
    rule: clEnqueueWriteImage
    call: clEnqueueWriteImage(queue, picture, ptr = room)
    error: WRITING
    expect:
      picture: if(WRITING == CL_SUCCESS, room[i][j], picture[i][j])

  - name: map for reading
    call: clEnqueueMapImage(queue, picture, map_flags = CL_MAP_READ)
    error: READING

  - name: map for writing
    matrix:
      MAP: [CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION]
    call: clEnqueueMapImage(queue, picture, map_flags = MAP)
    error: WRITING
