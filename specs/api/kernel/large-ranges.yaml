description: A range may have more groups, work-items or offset in any dimension than 16, 24 or 32 bits can count.
rule: clEnqueueNDRangeKernel
requires: opencl >= 1.1
timeout: 120s
source: |
  // Each place along the long axis counts its visits, and tells the ids and sizes that it saw.
  kernel void along(global int *visits, global uint4 *seen, uint axis) {
    size_t at = get_global_id(axis) - get_global_offset(axis);
    atomic_inc(&visits[at]);
    seen[at] = (uint4)(get_group_id(axis), get_num_groups(axis), get_global_size(axis), get_global_offset(axis));
  }
  kernel void mark(global uchar *marks) {
    marks[(get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0)]++;
  }
  #define HALVES(x) (uint2)((uint)(x), (uint)((x) >> 16 >> 16))
  kernel void far(global uint2 *seen, uint axis) {
    seen[get_global_id(axis) - get_global_offset(axis)] = HALVES(get_global_id(axis));
  }
  kernel void last(global uint2 *seen) {
    if (get_group_id(0) + 1 != get_num_groups(0) || get_group_id(1) + 1 != get_num_groups(1)) return;
    if (get_local_id(0) + 1 != get_local_size(0)) return;
    seen[0] = HALVES(get_global_id(0));
    seen[1] = HALVES(get_global_id(1));
    seen[2] = HALVES(get_global_size(0));
  }
let:
  TWO: if(device.max_work_group_size >= 2 && min(device.max_work_item_sizes) >= 2, 2, 1)
functions:
  only(axis, value, otherwise): "[if(n == axis, value, otherwise) for n in 0..3]"
  halves(v): uint2(v & 0xffffffff, v >> 32)
cases:
  - name: more than 65,535 groups
    matrix:
      AXIS, DIMENSIONS: {x: [0, 1], x-of-three: [0, 3], y: [1, 2], z: [2, 3]}
      GROUPS, WIDTH, OFFSET: {plain: [65537, 1, 0], wider-with-an-offset: [65540, TWO, 70001]}
    requires: device.max_mem_alloc_size >= 4 << 20
    buffers:
      visits: int[GROUPS * WIDTH + 1] = 0
      seen: uint4[GROUPS * WIDTH]
    run: along(visits, seen, uint(AXIS))
    global: only(AXIS, GROUPS * WIDTH, 1)[0..DIMENSIONS]
    local: only(AXIS, WIDTH, 1)[0..DIMENSIONS]
    offset: only(AXIS, OFFSET, 0)[0..DIMENSIONS]
    expect:
      visits: if(i < GROUPS * WIDTH, 1, 0)
      seen: uint4(i / WIDTH, GROUPS, GROUPS * WIDTH, OFFSET)

  - name: many groups
    matrix:
      X, Y, Z:
        three-times-65535: [196607, 1, 1]
        long-in-y-beside-others: [2, 65537, 2]
        only-all-together: [41, 43, 47]
    buffers: &marks
      marks: uchar[X * Y * Z + 1] = 0
    run: mark(marks)
    global: [X, Y, Z]
    local: [1, 1, 1]
    expect: &marked
      marks: if(i < X * Y * Z, 1, 0)

  - name: a large prime, in groups of the driver's choice
    matrix:
      X, Y, Z: {x: [65537, 1, 1], y: [1, 65537, 1], z: [1, 1, 65537]}
    buffers: *marks
    run: mark(marks)
    global: [X, Y, Z]
    expect: *marked

  - name: a cube, in groups of the driver's choice
    let: {X: 32, Y: 64, Z: 32}
    buffers: *marks
    run: mark(marks)
    global: [X, Y, Z]
    expect: *marked

  - name: more than 2^24 groups
    let: {X: (1 << 24) + 3, Y: 1, Z: 1}
    buffers: *marks
    run: mark(marks)
    global: X
    local: 1
    expect: *marked

  - name: a small launch between two large ones
    buffers:
      marks: uchar[70001] = 0
    steps:
      - call: mark = clCreateKernel(program, "mark")
      - for: size in [3, 70000, 5, 66000]
        steps:
          - run: mark(marks)
            global: size
            local: 1
      - expect:
          marks: count(i < size for size in [3, 70000, 5, 66000])

  - name: an offset that crosses
    matrix:
      AXIS: {x: 0, y: 1, z: 2}
      START: {2^31: (1 << 31) - 2, 2^32: (1 << 32) - 2, 2^40: (1 << 40) - 2}
    requires: START < 1 << 31 || device.address_bits == 64
    buffers:
      seen: uint2[4]
    run: far(seen, uint(AXIS))
    global: only(AXIS, 4, 1)
    local: [1, 1, 1]
    offset: only(AXIS, START, 0)
    expect:
      seen: halves(START + i)

  - name: 2^32 work-items or more
    matrix:
      X, Y: {in-one-row: [(1 << 32) + 4096, 1], in-all: [1 << 16, 1 << 16]}
    requires: device.address_bits == 64
    buffers:
      seen: uint2[3]
    steps:
      - call: last = clCreateKernel(program, "last")
        let:
          most: min([last.work_group_size, device.max_work_item_sizes[0], 4096])
      # Smaller groups would take too long.
      - requires: most >= 256
        run: last(seen)
        global: [X, Y]
        local: [1 << (31 - clz(uint(most))), 1]
        expect:
          seen: [halves(X - 1), halves(Y - 1), halves(X)]
