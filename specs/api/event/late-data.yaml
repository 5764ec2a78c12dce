description: A command that waits for an event touches its memory only afterwards, so it follows what another queue wrote meanwhile.
requires: opencl >= 1.2
timeout: 30s
host:
  room: int4[2][2] = 3
setup:
  - call: side = clCreateCommandQueue()
  - call: gate = clCreateUserEvent()

cases:
  - name: from a buffer to the host
    matrix:
      CALL: [clEnqueueReadBuffer, clEnqueueReadBufferRect]
    buffers: &data
      data: int4[2][2] = 1
    steps:
      - call: ${CALL}(side, data, CL_FALSE, ptr = room, event_wait_list = gate)
      - &change_data
        write: {data: random()}
        call: clFinish()
      - &open
        call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clFinish(side)
        expect: {room: data}

  - name: from the host to a buffer
    matrix:
      CALL: [clEnqueueWriteBuffer, clEnqueueWriteBufferRect]
    buffers: *data
    steps:
      - call: ${CALL}(side, data, CL_FALSE, ptr = room, event_wait_list = gate)
      - *change_data
      - *open
      - call: clFinish(side)
        expect: {data: room}

  - name: between buffers
    matrix:
      CALL: [clEnqueueCopyBuffer, clEnqueueCopyBufferRect]
    buffers:
      <<: *data
      copy: int4[2][2]
    steps:
      - call: ${CALL}(side, data, copy, event_wait_list = gate)
      - *change_data
      - *open
      - call: clFinish(side)
        expect: {copy: data}

  - name: filling a buffer
    buffers: *data
    steps:
      - call: clEnqueueFillBuffer(side, data, int(7), event_wait_list = gate)
      - *change_data
      - *open
      - call: clFinish(side)
        expect: {data: 7}

  - name: from an image
    matrix:
      CALL, TARGET:
        - ["clEnqueueReadImage(side, picture, CL_FALSE, ptr = room, event_wait_list = gate)", room]
        - ["clEnqueueCopyImage(side, picture, canvas, event_wait_list = gate)", canvas]
        - ["clEnqueueCopyImageToBuffer(side, picture, data, event_wait_list = gate)", data]
    buffers: *data
    images:
      picture: &pixels int4[2][2] = 4 with CL_RGBA, CL_SIGNED_INT32
      canvas: *pixels
    steps:
      - call: ${CALL}
      - &change_picture
        write: {picture: random()}
        call: clFinish()
      - *open
      - call: clFinish(side)
        expect:
          ${TARGET}: picture

  - name: to an image
    matrix:
      CALL, PIXELS:
        - ["clEnqueueWriteImage(side, picture, CL_FALSE, ptr = room, event_wait_list = gate)", room]
        - ["clEnqueueCopyBufferToImage(side, data, picture, event_wait_list = gate)", data]
        - ["clEnqueueFillImage(side, picture, int4(7), event_wait_list = gate)", 7]
    buffers: *data
    images: {picture: *pixels}
    steps:
      - call: ${CALL}
      - *change_picture
      - *open
      - call: clFinish(side)
        expect: {picture: PIXELS}

  - name: from shared memory
    svm: &shared
      data: int4[2][2] = 1
    steps:
      - call: clEnqueueSVMMemcpy(side, CL_FALSE, room, data, event_wait_list = gate)
      - *change_data
      - *open
      - call: clFinish(side)
        expect: {room: data}

  - name: filling shared memory
    svm: *shared
    steps:
      - call: clEnqueueSVMMemFill(side, data, int(7), event_wait_list = gate)
      - *change_data
      - *open
      - call: clFinish(side)
        expect: {data: 7}
