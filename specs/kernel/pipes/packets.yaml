description: >-
  A pipe hands each packet from one kernel to the next exactly once, and a reservation keeps its packets in order.
rule: c:built-in-pipe-read-and-write-functions
requires: has("__opencl_c_pipes")
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  #define ID get_global_id(0)
  kernel void put(write_only pipe int to, global const int *x, global int *status) {
    status[ID] = write_pipe(to, &x[ID]);
  }
  kernel void take(read_only pipe int from, global int *out, global int *status) {
    status[ID] = read_pipe(from, &out[ID]);
  }
  kernel void count_as_reader(read_only pipe int p, global int *out) {
    out[0] = get_pipe_num_packets(p); out[1] = get_pipe_max_packets(p);
  }
  kernel void count_as_writer(write_only pipe int p, global int *out) {
    out[0] = get_pipe_num_packets(p); out[1] = get_pipe_max_packets(p);
  }

  // The writer fills its reservation backwards.
  #define RESERVED(name, prefix, count, first, end) \
    kernel void put_##name(write_only pipe int to, global const int *x) { \
      reserve_id_t room = prefix##reserve_write_pipe(to, count); \
      if (!is_valid_reserve_id(room)) return; \
      for (uint at = first; at < end; at++) write_pipe(to, room, count - 1 - at, &x[at]); \
      prefix##commit_write_pipe(to, room); \
    } \
    kernel void take_##name(read_only pipe int from, global int *out) { \
      reserve_id_t room = prefix##reserve_read_pipe(from, count); \
      if (!is_valid_reserve_id(room)) return; \
      for (uint at = first; at < end; at++) read_pipe(from, room, at, &out[at]); \
      prefix##commit_read_pipe(from, room); \
    }
  RESERVED(work_item, , 16, 0, 16)
  #if defined(BY_work_group)
  RESERVED(work_group, work_group_, 16, ID, ID + 1)
  #elif defined(BY_sub_group)
  RESERVED(sub_group, sub_group_, 16, 0, 16)
  #endif

  typedef struct { char tag; float4 value; } Packet;
  kernel void put_struct(write_only pipe Packet to, global const Packet *x) { write_pipe(to, &x[ID]); }
  kernel void take_struct(read_only pipe Packet from, global Packet *out) { read_pipe(from, &out[ID]); }
buffers:
  x: int[16] = 100 + i
  out: int[16] = 0
  status: int[16]
setup:
  - call: channel = clCreatePipe(pipe_packet_size = 4, pipe_max_packets = 16)
cases:
  - name: each-once
    steps:
      - {run: "put(channel, x, status)", global: 16, expect: {status: 0}}
      - {run: "take(channel, out, status)", global: 16, expect: {status: 0, out: x unordered}}
  - name: first-in-first-out
    steps:
      - for: turn in 0..3
        steps:
          - {write: {x: 7 + turn}, run: "put(channel, x, status)"}
      - for: turn in 0..3
        steps:
          - {run: "take(channel, out, status)", expect: {"out[0]": 7 + turn}}
  - name: empty
    steps:
      - run: take(channel, out, status)
        check: result(status)[0] < 0
  - name: full
    steps:
      - {run: "put(channel, x, status)", global: 16, expect: {status: 0}}
      - run: put(channel, x, status)
        check: result(status)[0] < 0
  - name: count
    rule: c:built-in-pipe-query-functions
    matrix: {END: [reader, writer]}
    steps:
      - {run: "put(channel, x, status)", global: 5}
      - run: count_as_${END}(channel, out)
        expect: {"out[0..2]": [5, 16]}
  - name: reserve
    rule: [c:built-in-pipe-read-and-write-functions, c:built-in-work-group-pipe-read-and-write-functions]
    matrix:
      BY, COUNT: [[work_item, 1], [work_group, 16], [sub_group, 1]]
    requires: '"${BY}" != "sub_group" || has("cl_khr_subgroups") || has("__opencl_c_subgroups")'
    options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")} -D BY_${BY}
    steps:
      - {run: "put_${BY}(channel, x)", global: COUNT, local: COUNT}
      - {run: "take_${BY}(channel, out)", global: COUNT, local: COUNT, expect: {out: "x[15 - i]"}}
  - name: reserve-too-many
    steps:
      - {run: "put(channel, x, status)", global: 15}
      - {run: "take_work_item(channel, out)", expect: {out: 0}}
  - name: struct
    types: {Packet: "struct { char tag; float4 value; }"}
    buffers: {sent: "Packet[1] = random()", received: "Packet[1]"}
    steps:
      - call: wide = clCreatePipe(pipe_packet_size = sizeof(Packet), pipe_max_packets = 4)
      - run: put_struct(wide, sent)
      - {run: "take_struct(wide, received)", expect: {received: sent}}
