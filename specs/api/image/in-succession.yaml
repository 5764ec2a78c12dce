description: >-
  Commands on an image that are pending together each keep their own origin, region and colour, though the application
  changes those arrays as soon as a call returns.
requires: opencl >= 1.2
rule: ${CALL}
matrix:
  # Turn n takes the first n + 1 pixels of row n.
  CALL, TARGET, ARGUMENTS:
    read: [clEnqueueReadImage, got, "fresh, CL_FALSE, place, extent, ptr = address(got[n][0])"]
    write: [clEnqueueWriteImage, picture, "picture, CL_FALSE, place, extent, ptr = address(room[n][0])"]
    copy: [clEnqueueCopyImage, picture, "fresh, picture, place, place, extent"]
    fill: [clEnqueueFillImage, picture, "picture, colour, place, extent"]
    to-buffer: [clEnqueueCopyImageToBuffer, data, "fresh, data, place, extent, 128 * n"]
    from-buffer: [clEnqueueCopyBufferToImage, picture, "full, picture, 128 * n, place, extent"]
host:
  room: int4[8][8] = 10 * i + lane + 1
  got: int4[8][8] = 0
  place: size_t[3] = 0
  extent: size_t[3] = 1
  colour: int[4] = 0
images:
  fresh: int4[8][8] = room with CL_RGBA, CL_SIGNED_INT32
  picture: int4[8][8] = 0 with CL_RGBA, CL_SIGNED_INT32
buffers:
  full: int4[8][8] = room
  data: int4[8][8] = 0
steps:
  - call: gate = clCreateUserEvent()
  - call: clEnqueueBarrierWithWaitList(event_wait_list = gate)
  - for: n in 0..8
    steps:
      - write: {"place[1]": n, "extent[0]": n + 1, colour: 10 * n + i + 1}
        call: ${CALL}(queue, ${ARGUMENTS})
  - write: {"place[1]": 0, "extent[0]": 1, colour: 0}
    call: clSetUserEventStatus(gate, CL_COMPLETE)
  - call: clFinish()
    expect:
      ${TARGET}: if(j <= i, room[i][j], 0)
