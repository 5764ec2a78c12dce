description: >
  A work-item can hold as many reservations as the device says, and they take their places in the order in which they
  were made. Those of many work-items and groups do not mix.
rule: [CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, c:built-in-work-group-pipe-read-and-write-functions]
requires: has("__opencl_c_pipes")
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")} -DHELD=${HELD} -DRUN=${RUN}
timeout: 20s
source: |
  // All are made before any is used, and each has two packets.
  kernel void put_held(write_only pipe int to, global int *valid) {
    reserve_id_t rooms[HELD];
    for (int at = 0; at < HELD; at++) valid[at] = is_valid_reserve_id(rooms[at] = reserve_write_pipe(to, 2));
    for (int packet = 2 * HELD - 1; packet >= 0; packet--)
      if (valid[packet / 2]) write_pipe(to, rooms[packet / 2], packet % 2, &packet);
    for (int at = 0; at < HELD; at++) if (valid[at]) commit_write_pipe(to, rooms[at]);
  }
  kernel void take_held(read_only pipe int from, global int *valid, global int *out) {
    reserve_id_t rooms[HELD];
    for (int at = 0; at < HELD; at++) valid[at] = is_valid_reserve_id(rooms[at] = reserve_read_pipe(from, 2));
    for (int packet = 2 * HELD - 1; packet >= 0; packet--)
      if (valid[packet / 2]) read_pipe(from, rooms[packet / 2], packet % 2, out + packet);
    for (int at = 0; at < HELD; at++) if (valid[at]) commit_read_pipe(from, rooms[at]);
  }
  kernel void put_by_item(write_only pipe int to) {
    reserve_id_t room = reserve_write_pipe(to, RUN);
    if (!is_valid_reserve_id(room)) return;
    for (int at = 0, packet = RUN * get_global_id(0); at < RUN; at++, packet++) write_pipe(to, room, at, &packet);
    commit_write_pipe(to, room);
  }
  kernel void put_by_group(write_only pipe int to) {
    reserve_id_t room = work_group_reserve_write_pipe(to, RUN);
    if (!is_valid_reserve_id(room)) return;
    int packet = get_global_id(0);
    write_pipe(to, room, get_local_id(0), &packet);
    work_group_commit_write_pipe(to, room);
  }
  kernel void drain(read_only pipe int from, global int *out, int count) {
    for (int at = 0; at < count; at++) read_pipe(from, out + at);
  }
let:
  HELD: min(device.pipe_max_active_reservations, 64)
  RUN: if(device.max_work_group_size >= 4, 4, 1)
cases:
  - name: as many as the limit
    description: A limit above 64 is tried up to 64.
    buffers:
      valid: int[HELD]
      out: int[2 * HELD]
    steps:
      - call: channel = clCreatePipe(pipe_packet_size = 4, pipe_max_packets = 2 * HELD)
      - {run: "put_held(channel, valid)", expect: {valid: 1}}
      - {write: {valid: 0}, run: "take_held(channel, valid, out)", expect: {valid: 1, out: i}}
  - name: each stays in one piece
    matrix:
      BY, ITEMS: {item: [item, 16], group: [group, 16 * RUN]}
    buffers:
      out: int[16 * RUN]
    steps:
      - call: channel = clCreatePipe(pipe_packet_size = 4, pipe_max_packets = 16 * RUN)
      - {run: "put_by_${BY}(channel)", global: ITEMS, local: RUN}
      - run: drain(channel, out, int(16 * RUN))
        expect: {out: i unordered}
        check: all(result(out)[n] == result(out)[n - n % RUN] + n % RUN for n in 0..16 * RUN)
  - name: across the end of the storage
    description: The pipe is never full, but is used for more packets than it holds at once.
    buffers:
      out: int[RUN]
    steps:
      - call: channel = clCreatePipe(pipe_packet_size = 4, pipe_max_packets = RUN + 2)
      - for: turn in 0..8
        steps:
          - {write: {out: -1}, run: put_by_item(channel)}
          - {run: "drain(channel, out, int(RUN))", expect: {out: i}}
