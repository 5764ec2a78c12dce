library: true
description: >-
  Runs thousands of instances of a litmus test in one launch. An instance has its own atomics x and y and a plain
  integer, all 0 at first, and a work-item for each of its ROLES. They put what they see into a, b, c and d, which are
  -1 otherwise. The text `tests` has the body of a switch on the test's number. No work-item needs another to
  make progress.
matrix:
  SCOPE, SPACE, IS_ACROSS, FEATURE:
    local: [work_group, local, 0, ""]
    in-a-group: [work_group, global, 0, ""]
    device: [device, global, 1, __opencl_c_atomic_scope_device]
    all-devices: [all_svm_devices, global, 1, __opencl_c_atomic_scope_all_devices]
requires:
  - has("CL2.0") || has("CL3.0")
  - IS_ACROSS == 0 || has("${FEATURE}")
  - IS_ACROSS == 1 || SEATS >= ROLES
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  #define SPACE ${SPACE}
  #define SCOPE memory_scope_${SCOPE}
  #define FLAGS ${if("${SPACE}" == "local", "CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE")}
  #define LOAD(cell, order) atomic_load_explicit(cell, memory_order_##order, SCOPE)
  #define STORE(cell, value, order) atomic_store_explicit(cell, value, memory_order_##order, SCOPE)
  #define ADD(cell, value, order) atomic_fetch_add_explicit(cell, value, memory_order_##order, SCOPE)
  #define SWAP(cell, value, order) atomic_exchange_explicit(cell, value, memory_order_##order, SCOPE)
  #define FENCE(order) atomic_work_item_fence(FLAGS, memory_order_##order, SCOPE)
  #define COUNT ${COUNT}

  void play(int test, int role, SPACE atomic_int *x, SPACE atomic_int *y, SPACE int *plain, global int *seen) {
    int a = -1, b = -1, c = -1, d = -1;
    switch (test) {
  ${tests}
    }
    if (a != -1) seen[0] = a;
    if (b != -1) seen[COUNT] = b;
    if (c != -1) seen[2 * COUNT] = c;
    if (d != -1) seen[3 * COUNT] = d;
  }

  // The roles take turns at coming first, so that a device that runs them one by one also meets several orders.
  kernel void litmus(int test, int roles, global atomic_int *xs, global atomic_int *ys, global int *plains,
                     global atomic_int *arrivals, global int *seen) {
    int id = get_local_id(0), size = get_local_size(0), group = get_group_id(0);
  #if ${IS_ACROSS}
    int teams = get_global_size(0) / roles, team = group / roles * size + id;
    // A bounded wait for the others brings the roles together in time. A thread may be long in starting.
    int patience = ${if(IS_THREADED, 10000000, 0)};
    for (int nth = team, round = 0; nth < COUNT; nth += teams, round++) {
      ADD(&arrivals[nth], 1, relaxed);
      for (patience += 500; patience > 0 && LOAD(&arrivals[nth], relaxed) < roles; patience--) {}
      play(test, (group + round) % roles, &xs[nth], &ys[nth], &plains[nth], &seen[nth]);
    }
  #else
    int teams = size / ${SEATS}, team = id % teams, nth = group * teams + team, role = (id / teams + group) % ${SEATS};
    if (role < roles) ADD(&arrivals[nth], 1, relaxed);
  #if ${if("${SPACE}" == "local", 1, 0)}
    local atomic_int x[32], y[32];
    local int plain[32];
    if (role == 0) {
      atomic_init(&x[team], 0);
      atomic_init(&y[team], 0);
      plain[team] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (role < roles) play(test, role, &x[team], &y[team], &plain[team], &seen[nth]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (role == 0) {
      STORE(&xs[nth], LOAD(&x[team], relaxed), relaxed);
      STORE(&ys[nth], LOAD(&y[team], relaxed), relaxed);
    }
  #else
    if (role < roles) play(test, role, &xs[nth], &ys[nth], &plains[nth], &seen[nth]);
  #endif
  #endif
  }
let:
  ROLES: 2
  COUNT: if(IS_ACROSS == 1, 8192, 2048)
  GROUP_LIMIT: min(device.max_work_group_size, device.max_work_item_sizes[0])
  # Within a group, spare work-items stay idle, so that all tests share one size of group.
  SEATS: min(GROUP_LIMIT, 4)
  # Work-items race on a processor only as groups of one, each on its own thread.
  IS_THREADED: IS_ACROSS == 1 && device.type == CL_DEVICE_TYPE_CPU
  ROOM: if(IS_THREADED, 1, min(32, GROUP_LIMIT / if(IS_ACROSS == 1, 1, SEATS)))
  TEAMS: 1 << int(floor(log2(ROOM)))
buffers:
  xs: int[COUNT] = 0
  ys: int[COUNT] = 0
  plains: int[COUNT] = 0
  arrivals: int[COUNT] = 0
  seen: int[4][COUNT] = -1
run: litmus(int(TEST), int(ROLES), xs, ys, plains, arrivals, seen)
global: if(IS_ACROSS == 0, SEATS * COUNT, ROLES * if(IS_THREADED, 1, 16 * TEAMS))
local: if(IS_ACROSS == 1, TEAMS, SEATS * TEAMS)
expect: {arrivals: ROLES}
tally:
  a: result(seen)[0]
  b: result(seen)[1]
  c: result(seen)[2]
  d: result(seen)[3]
  x: result(xs)
  y: result(ys)
functions:
  is_in(value, low, high): value >= low && value <= high
