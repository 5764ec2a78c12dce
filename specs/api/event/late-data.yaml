description: >-
  A command that waits for an event touches its memory only afterwards, so it follows what another queue wrote
  meanwhile.
rule: ["${CALL}", execution-model-sync]
requires: opencl >= 1.2
timeout: 30s
host:
  room: int4[2][2] = 3
setup:
  - call: side = clCreateCommandQueue()
  - call: gate = clCreateUserEvent()
procedures:
  let_it_run():
    - call: clFinish()
    - call: clSetUserEventStatus(gate, CL_COMPLETE)
    - call: clFinish(side)

cases:
  - name: from a buffer to the host
    matrix:
      CALL: [clEnqueueReadBuffer, clEnqueueReadBufferRect]
    buffers: &data
      data: int4[2][2] = 1
    steps:
      - call: ${CALL}(side, data, CL_FALSE, ptr = room, event_wait_list = gate)
      - write: {data: random()}
      - do: let_it_run()
        expect: {room: data}

  - name: from the host to a buffer
    matrix:
      CALL: [clEnqueueWriteBuffer, clEnqueueWriteBufferRect]
    buffers: *data
    steps:
      - call: ${CALL}(side, data, CL_FALSE, ptr = room, event_wait_list = gate)
      - write: {data: random()}
      - do: let_it_run()
        expect: {data: room}

  - name: between buffers
    matrix:
      CALL: [clEnqueueCopyBuffer, clEnqueueCopyBufferRect]
    buffers:
      <<: *data
      copy: int4[2][2]
    steps:
      - call: ${CALL}(side, data, copy, event_wait_list = gate)
      - write: {data: random()}
      - do: let_it_run()
        expect: {copy: data}

  - name: filling a buffer
    rule: [clEnqueueFillBuffer, execution-model-sync]
    buffers: *data
    steps:
      - call: clEnqueueFillBuffer(side, data, int(7), event_wait_list = gate)
      - write: {data: random()}
      - do: let_it_run()
        expect: {data: 7}

  - name: from an image
    matrix:
      CALL, ARGUMENTS, TARGET:
        read: [clEnqueueReadImage, 'side, picture, CL_FALSE, ptr = room', room]
        copy: [clEnqueueCopyImage, 'side, picture, canvas', canvas]
        copy to a buffer: [clEnqueueCopyImageToBuffer, 'side, picture, data', data]
    buffers: *data
    images:
      picture: &pixels int4[2][2] = 4 with CL_RGBA, CL_SIGNED_INT32
      canvas: *pixels
    steps:
      - call: ${CALL}(${ARGUMENTS}, event_wait_list = gate)
      - write: {picture: random()}
      - do: let_it_run()
        expect:
          ${TARGET}: picture

  - name: to an image
    matrix:
      CALL, ARGUMENTS, PIXELS:
        write: [clEnqueueWriteImage, 'side, picture, CL_FALSE, ptr = room', room]
        copy from a buffer: [clEnqueueCopyBufferToImage, 'side, data, picture', data]
        fill: [clEnqueueFillImage, 'side, picture, int4(7)', 7]
    buffers: *data
    images: {picture: *pixels}
    steps:
      - call: ${CALL}(${ARGUMENTS}, event_wait_list = gate)
      - write: {picture: random()}
      - do: let_it_run()
        expect: {picture: PIXELS}

  - name: from shared memory
    rule: [clEnqueueSVMMemcpy, execution-model-sync]
    svm: &shared
      data: int4[2][2] = 1
    steps:
      - call: clEnqueueSVMMemcpy(side, CL_FALSE, room, data, event_wait_list = gate)
      - write: {data: random()}
      - do: let_it_run()
        expect: {room: data}

  - name: filling shared memory
    rule: [clEnqueueSVMMemFill, execution-model-sync]
    svm: *shared
    steps:
      - call: clEnqueueSVMMemFill(side, data, int(7), event_wait_list = gate)
      - write: {data: random()}
      - do: let_it_run()
        expect: {data: 7}
