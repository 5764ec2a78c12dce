description: >-
  Pipes take the largest packet, a kernel the most pipes, and a work-item the most reservations that are reported.
import: scarcity.yaml
requires: has("__opencl_c_pipes")
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
cases:
  - name: the largest packet
    rule: CL_DEVICE_PIPE_MAX_PACKET_SIZE
    let:
      SIZE: min(device.pipe_max_packet_size, 1 << 20)
    source: |
      typedef struct { uchar bytes[${SIZE}]; } Packet;
      kernel void put(write_only pipe Packet to, global const Packet *sent) {
        for (int n = 0; n < 3; n++) write_pipe(to, &sent[n]);
      }
      kernel void take(read_only pipe Packet from, global Packet *received) {
        for (int n = 0; n < 3; n++) read_pipe(from, &received[n]);
      }
    buffers:
      sent: uchar[3][SIZE] = random()
      received: uchar[3][SIZE] = 0
    steps:
      - call: channel = clCreatePipe(pipe_packet_size = SIZE, pipe_max_packets = 3)
      - run: put(channel, sent)
      - run: take(channel, received)
        expect: {received: sent}
  - name: the most pipes
    rule: CL_DEVICE_MAX_PIPE_ARGS
    let:
      COUNT: min(device.max_pipe_args, MOST_OBJECTS - 1)
    source: |
      #define PUT(n) write_pipe(pipe##n, &sent[n]);
      #define TAKE(n) read_pipe(pipe##n, &received[n]);
      kernel void put(global int *sent ${each(COUNT, ", write_only pipe int pipe", "")}) {
        ${each(COUNT, "PUT(", ") ")}
      }
      kernel void take(global int *received ${each(COUNT, ", read_only pipe int pipe", "")}) {
        ${each(COUNT, "TAKE(", ") ")}
      }
    buffers:
      sent: int[COUNT] = random()
      received: int[COUNT]
    steps:
      - call: put = clCreateKernel(program, "put")
      - call: take = clCreateKernel(program, "take")
      - call: clSetKernelArg(put, 0, arg_value = sent)
      - call: clSetKernelArg(take, 0, arg_value = received)
      - for: n in 0..COUNT
        steps:
          - call: channel = clCreatePipe(pipe_packet_size = 4, pipe_max_packets = 2)
          - call: clSetKernelArg(put, n + 1, arg_value = channel)
          - call: clSetKernelArg(take, n + 1, arg_value = channel)
      - do: launch(put, [1], [1])
      - do: launch(take, [1], [1])
        expect: {received: sent}
  - name: the most reservations
    description: Each needs a variable of its own, so this stops at 64.
    rule: CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS
    let:
      COUNT: min(device.pipe_max_active_reservations, 64)
    source: |
      #define RESERVE(n) reserve_id_t room##n = reserve_write_pipe(to, 1);
      #define COMMIT(n) \
        if (is_valid_reserve_id(room##n)) { write_pipe(to, room##n, 0, &sent[n]); commit_write_pipe(to, room##n); }
      kernel void put(write_only pipe int to, global const int *sent) {
        ${each(COUNT, "RESERVE(", ") ")}
        ${each(COUNT, "COMMIT(", ") ")}
      }
      kernel void take(read_only pipe int from, global int *received) {
        for (int n = 0; n < ${COUNT}; n++) read_pipe(from, &received[n]);
      }
    buffers:
      sent: int[COUNT] = random()
      received: int[COUNT]
    steps:
      - call: channel = clCreatePipe(pipe_packet_size = 4, pipe_max_packets = COUNT)
      - run: put(channel, sent)
      - run: take(channel, received)
        expect: {received: sent}
