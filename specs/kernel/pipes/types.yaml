description: A pipe carries packets of every size whole, with and without a reservation.
rule: c:built-in-pipe-read-and-write-functions
matrix:
  PACKET, SIZE:
    char: [char, 1]
    ushort: [ushort, 2]
    float: [float, 4]
    long: [long, 8]
    double: [double, 8]
    uchar2: [uchar2, 2]
    short8: [short8, 16]
    float16: [float16, 64]
    three-bytes: ["struct { uchar part[3]; }", 3]
    five-shorts: ["struct { short part[5]; }", 10]
    kibibyte: ["struct { int part[256]; }", 1024]
requires:
  - has("__opencl_c_pipes")
  - '"${PACKET}" != "long" || has(long)'
  - '"${PACKET}" != "double" || has(double)'
  - device.pipe_max_packet_size >= SIZE
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  typedef ${PACKET} Packet;
  // One packet goes plainly from private memory, and two by a reservation from global memory.
  kernel void put(write_only pipe Packet to, global const Packet *x, global int *status) {
    Packet first = x[0];
    *status = write_pipe(to, &first);
    reserve_id_t room = reserve_write_pipe(to, 2);
    if (!is_valid_reserve_id(room)) { *status = 1; return; }
    *status |= write_pipe(to, room, 1, x + 2) | write_pipe(to, room, 0, x + 1);
    commit_write_pipe(to, room);
  }
  kernel void take(read_only pipe Packet from, global Packet *out, global int *status) {
    Packet last;
    reserve_id_t room = reserve_read_pipe(from, 2);
    if (!is_valid_reserve_id(room)) { *status = 1; return; }
    *status = read_pipe(from, room, 1, out + 1) | read_pipe(from, room, 0, out);
    commit_read_pipe(from, room);
    *status |= read_pipe(from, &last);
    out[2] = last;
  }
buffers:
  x: uchar[3][SIZE] = 1
  out: uchar[4][SIZE] = 0
  status: int[1]
steps:
  - call: channel = clCreatePipe(pipe_packet_size = SIZE, pipe_max_packets = 16)
  - for: turn in 0..2
    steps:
      # No such bytes make a NaN or a subnormal.
      - write: {x: "random(1, 126)"}
        run: put(channel, x, status)
        expect: {status: 0}
      - run: take(channel, out, status)
        expect: {status: 0, out: "if(i < 3, x[i][j], 0)"}
