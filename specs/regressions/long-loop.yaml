description: >-
  A loop runs until its condition is false, however many trips that takes, alone or together with other loops.
rule: c:the-opencl-c-programming-language
source: |
  // Mixing keeps a compiler from replacing a loop by its result, and is undone after every second trip.
  #define TRIP { count++; mixed = rotate(mixed ^ salt, 16u) ^ salt; }
  #define KERNEL(name, loops) \
    kernel void name(global uint2 *out, int trips, uint salt) { \
      uint count = 0, mixed = get_global_id(0); \
      loops \
      out[get_global_id(0)] = (uint2)(count, mixed); \
    }
  KERNEL(for_loop, for (int left = trips; left > 0; left--) TRIP)
  KERNEL(do_loop, do TRIP while (count < trips);)
  KERNEL(goto_loop, again: TRIP if (count < trips) goto again;)
  KERNEL(nested, for (int outer = 0; outer < 100; outer++) for (int inner = 0; inner < trips / 100; inner++) TRIP)
  KERNEL(in_a_row, while (count < trips / 2) TRIP while (count < trips) TRIP)
  KERNEL(with_a_barrier, while (count < trips) { TRIP barrier(CLK_LOCAL_MEM_FENCE); })
  KERNEL(uneven, while (count < (get_global_id(0) ? 2 : trips)) TRIP)

  kernel void recurrence(global uint *out, int trips) {
    uint state = 1;
    for (int left = trips; left > 0; left--) state = 3 * state + 1;
    *out = state;
  }
cases:
  - name: shape
    matrix:
      KERNEL: [for_loop, do_loop, goto_loop, nested, in_a_row, with_a_barrier]
      TRIPS: [30000, 100000]
    buffers: {out: "uint2[2]"}
    run: ${KERNEL}(out, int(TRIPS), uint(0x12345678))
    global: 2
    local: min(2, device.max_work_group_size)
    expect: {out: "uint2(TRIPS, i)"}
  - name: in-one-work-item-only
    buffers: {out: "uint2[2]"}
    run: uneven(out, int(100000), uint(0x12345678))
    global: 2
    local: min(2, device.max_work_group_size)
    expect: {out: [100000, 0, 2, 1]}
  - name: recurrence
    buffers: {out: "uint[1]"}
    run: recurrence(out, int(100000))
    expect: {out: 0x32d428c1}
