description: >-
  A blocking call returns only when its command is done, however long an earlier command of the queue is held back.
rule: ${CALL}
requires:
  - opencl >= 1.2
  # Before OpenCL 2.2, a blocking write could return once it had taken a copy of the host's data.
  - opencl >= 2.2 || not contains("${CALL}", "Write")
timeout: 30s
buffers:
  idle: int[4] = 0
host:
  room: int4[2][2] = 3
setup:
  - call: side = clCreateCommandQueue()
  - call: gate = clCreateUserEvent()
  - call: clEnqueueMarkerWithWaitList(event_wait_list = gate)
steps:
  - for: role in ["waiter", "opener"]
    threads: true
    steps:
      - when: role == "waiter"
        call: ${CALL}(${ARGUMENTS})
        check: gate.command_execution_status == CL_COMPLETE
      # These round trips give a call that does not block the time to return.
      - when: role == "opener"
        for: trip in 0..50
        steps:
          - call: clEnqueueReadBuffer(side, idle)
      - when: role == "opener"
        call: clSetUserEventStatus(gate, CL_COMPLETE)

cases:
  - name: buffers
    matrix:
      CALL, ARGUMENTS:
        read: [clEnqueueReadBuffer, 'queue, data, CL_TRUE, ptr = room']
        write: [clEnqueueWriteBuffer, 'queue, data, CL_TRUE, ptr = room']
        read a rectangle: [clEnqueueReadBufferRect, 'queue, data, CL_TRUE, ptr = room']
        write a rectangle: [clEnqueueWriteBufferRect, 'queue, data, CL_TRUE, ptr = room']
        map: [clEnqueueMapBuffer, 'queue, data, CL_TRUE']
    buffers:
      data: int4[2][2] = 1

  - name: images
    matrix:
      CALL, ARGUMENTS:
        read: [clEnqueueReadImage, 'queue, picture, CL_TRUE, ptr = room']
        write: [clEnqueueWriteImage, 'queue, picture, CL_TRUE, ptr = room']
        map: [clEnqueueMapImage, 'queue, picture, CL_TRUE']
    images:
      picture: int4[2][2] = 4 with CL_RGBA, CL_SIGNED_INT32

  - name: shared memory
    matrix:
      CALL, ARGUMENTS:
        copy: [clEnqueueSVMMemcpy, 'queue, CL_TRUE, room, shared']
        map: [clEnqueueSVMMap, 'queue, CL_TRUE, svm_ptr = shared']
    svm:
      shared: int4[2][2] = 6
