description: >-
  Work-group functions reduce, scan, vote and broadcast over the whole group, in the order of linear local ids.
rule: c:work-group-functions
requires: has("__opencl_c_work_group_collective_functions")
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
cases:
  - name: arithmetic
    matrix:
      T, WIDTH, HEIGHT:
        - [int, 37, 1]
        - [uint, 4, 5]
        - [long, 64, 1]
        - [ulong, 3, 3]
        - [int, 1, 1]
        - [half, 8, 2]
        - [float, 7, 3]
        - [double, 16, 1]
    requires: has(T)
    source: |
      #ifdef cl_khr_fp16
      #pragma OPENCL EXTENSION cl_khr_fp16 : enable
      #endif
      #define THREE(op) \
        (${T}3)(work_group_scan_exclusive_##op(value), work_group_scan_inclusive_##op(value), \
                work_group_reduce_##op(value))
      kernel void fold(global const ${T} *x, global ${T}3 *sums, global ${T}3 *lows, global ${T}3 *highs) {
        size_t id = get_global_linear_id();
        ${T} value = x[id];
        sums[id] = THREE(add);
        lows[id] = THREE(min);
        highs[id] = THREE(max);
      }
    let:
      GROUP: WIDTH * HEIGHT
      IS_REAL: T == half || T == float || T == double
      # Sums of these are exact in any order.
      WHOLE: long[3][GROUP] = if(IS_REAL, random(-50, 50), random(long(T.min / 64), long(T.max / 64)))
      # How many work-items each lane's result covers.
      TAKEN: int3[GROUP] = int3(i, i + 1, GROUP)
    buffers:
      x: T[3][GROUP] = WHOLE[i][j]
      sums: vec(T, 3)[3][GROUP]
      lows: vec(T, 3)[3][GROUP]
      highs: vec(T, 3)[3][GROUP]
    run: fold(x, sums, lows, highs)
    global: [WIDTH, 3 * HEIGHT]
    local: [WIDTH, HEIGHT]
    expect:
      sums: sum(if(n < TAKEN[j], WHOLE[i][n], 0) for n in 0..GROUP)
      lows: min(if(n < TAKEN[j], x[i][n], if(IS_REAL, inf, T.max)) for n in 0..GROUP)
      highs: max(if(n < TAKEN[j], x[i][n], if(IS_REAL, -inf, T.min)) for n in 0..GROUP)
  - name: vote
    source: |
      kernel void vote(global const int *x, global int2 *out) {
        size_t id = get_global_id(0);
        out[id] = (int2)(work_group_all(x[id]) != 0, work_group_any(x[id]) != 0);
      }
    buffers:
      # No, one, all but one, and all work-items agree.
      x: int[4][19] = if(i == 3 || i == 2 && j != 18 || i == 1 && j == 11, 2 << j, 0)
      out: int2[4][19]
    run: vote(x, out)
    global: 76
    local: 19
    expect:
      out: int2(if(i == 3, 1, 0), if(i > 0, 1, 0))
  - name: broadcast
    matrix:
      T: [int, uint, long, ulong, half, float, double]
      D, SLOT: [[1, 3], [2, 8], [3, 28]]
    requires: has(T)
    source: |
      #ifdef cl_khr_fp16
      #pragma OPENCL EXTENSION cl_khr_fp16 : enable
      #endif
      #define MINE(array) array[get_global_linear_id()]
      #define KERNEL(name) kernel void name(global const ${T} *x, global ${T} *out)
      KERNEL(spread_1d) { MINE(out) = work_group_broadcast(MINE(x), 3); }
      KERNEL(spread_2d) { MINE(out) = work_group_broadcast(MINE(x), 3, 1); }
      KERNEL(spread_3d) { MINE(out) = work_group_broadcast(MINE(x), 3, 1, 2); }
    let:
      SIZE: [5, 2, 3]
      COUNT: if(D == 1, 5, if(D == 2, 10, 30))
    buffers: {x: "T[COUNT] = random()", out: "T[COUNT]"}
    run: spread_${D}d(x, out)
    global: SIZE[0..D]
    local: SIZE[0..D]
    expect: {out: "x[SLOT]"}
