description: >-
  A pipe has the packet size and capacity that were asked for, holds that many packets in order, and is refused if they
  are not valid.
rule: clCreatePipe
requires: [opencl >= 2.0, device.max_pipe_args > 0]
setup:
  - call: >-
      made = clCreatePipe(context, CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS, pipe_packet_size = 8,
      pipe_max_packets = 37)

cases:
  - name: queries
    rule: [pipe-info-table, mem-info-table]
    check:
      - made.packet_size == 8
      - made.max_packets == 37
      - made.type == CL_MEM_OBJECT_PIPE
      - made.flags == (CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS)
      - made.context == context

  - name: no list of properties
    rule: CL_PIPE_PROPERTIES
    requires: opencl >= 3.0
    call: properties = clGetPipeInfo(made, CL_PIPE_PROPERTIES)
    check: len(properties) == 0

  - name: carries packets between kernels
    rule: c:built-in-pipe-read-and-write-functions
    options: -cl-std=CL${if(opencl >= 3.0, "3.0", "2.0")}
    source: |
      kernel void produce(write_only pipe int2 line, global const int2 *sent, global int *status) {
        for (int n = 0; n < 37; n++) status[n] = write_pipe(line, &sent[n]);
      }
      kernel void consume(read_only pipe int2 line, global int2 *received, global int *status) {
        for (int n = 0; n < 37; n++) status[n] = read_pipe(line, &received[n]);
      }
    buffers:
      sent: int2[37] = random()
      received: int2[37]
      status: int[37]
    steps:
      - run: produce(made, sent, status)
        expect: {status: 0}
      - write: {status: -1}
        run: consume(made, received, status)
        expect: {status: 0, received: sent}

  - name: every valid set of flags
    matrix:
      FLAGS: [0, CL_MEM_READ_WRITE, CL_MEM_HOST_NO_ACCESS]
    call: other = clCreatePipe(context, FLAGS, device.pipe_max_packet_size, 1)
    check: other.packet_size == device.pipe_max_packet_size

  - name: the destructor follows the last release
    rule: clSetMemObjectDestructorCallback
    timeout: 30s
    steps:
      - call: clSetMemObjectDestructorCallback(made, &destroyed)
      - call: clRetainMemObject(made)
      - call: clReleaseMemObject(made)
        check: destroyed.count == 0
      - call: clReleaseMemObject(made)
        wait: destroyed.count == 1

  - name: size of the answer
    rule: ["${QUERY}", clGetPipeInfo]
    matrix:
      QUERY: [CL_PIPE_PACKET_SIZE, CL_PIPE_MAX_PACKETS]
    steps:
      - call: clGetPipeInfo(made, QUERY, 64, param_value_size_ret = &size)
        check: size == 4
      - call: clGetPipeInfo(made, QUERY, 3)
        error: CL_INVALID_VALUE

  - name: an unknown query
    rule: clGetPipeInfo
    call: clGetPipeInfo(made, CL_DEVICE_TYPE, 64)
    error: CL_INVALID_VALUE

  - name: wrong flags
    matrix:
      FLAGS: [CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY, CL_MEM_HOST_READ_ONLY, CL_MEM_ALLOC_HOST_PTR]
    call: clCreatePipe(context, FLAGS, 8, 37)
    error: CL_INVALID_VALUE

  - name: properties
    call: clCreatePipe(context, 0, 8, 37, properties = [0x7FFF, 1])
    error: CL_INVALID_VALUE

  - name: a wrong size
    matrix:
      SIZE, PACKETS: [[0, 37], [8, 0], [device.pipe_max_packet_size + 1, 37]]
    call: clCreatePipe(context, 0, SIZE, PACKETS)
    error: CL_INVALID_PIPE_SIZE

  - name: cannot be unmapped
    rule: clEnqueueUnmapMemObject
    host: {room: "int[4] = 0"}
    call: clEnqueueUnmapMemObject(queue, made, room)
    error: [CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE]
