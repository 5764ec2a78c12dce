description: Sub-group functions reduce, scan, vote and exchange among the work-items of each sub-group.
rule: c:table-collective-functions
requires:
  - has("cl_khr_subgroups") || has("__opencl_c_subgroups")
  - has("CL2.0") || has("CL3.0")
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
# The driver forms the sub-groups, so data has a row for each that there may be, and the kernel reports their sizes.
source: |
  #ifdef cl_khr_subgroups
  #pragma OPENCL EXTENSION cl_khr_subgroups : enable
  #endif
  #ifdef cl_khr_fp16
  #pragma OPENCL EXTENSION cl_khr_fp16 : enable
  #endif
  kernel void apply(global ${T} *x, global ${T} *out, global int *sizes) {
    uint me = get_sub_group_local_id(), size = get_sub_group_size(), slot = 32 * get_sub_group_id() + me;
    if (me == 0) sizes[get_sub_group_id()] = size;
    ${T} value = x[slot];
    #define RESULT(row, result) out[1024 * (row) + slot] = result;
    ${body}
  }
matrix:
  T: [int]
buffers:
  x: T[32][32] = random()
  out: T[9][32][32]
  sizes: int[32] = 0
setup:
  - run: apply(x, out, sizes)
    global: 32
    local: 32
    let: {size: result(sizes)}
    check: sum(result(sizes)) == 32
cases:
  - name: arithmetic
    matrix: &every-type
      T: [char, uchar, short, ushort, int, uint, long, ulong, half, float, double]
    requires: &offered [has(T), T.bits >= 32 || T == half || has("cl_khr_subgroup_extended_types")]
    texts:
      body: |
        #define THREE(row, op) RESULT(row, sub_group_scan_exclusive_##op(value)) \
          RESULT(row + 1, sub_group_scan_inclusive_##op(value)) RESULT(row + 2, sub_group_reduce_##op(value))
        THREE(0, add) THREE(3, min) THREE(6, max)
    let:
      IS_REAL: T == half || T == float || T == double
      WHOLE: long[32][32] = if(IS_REAL, random(-50, 50), random(long(T.min / 32), long(T.max / 32)))
    buffers:
      x: T[32][32] = WHOLE[i][j]
    steps:
      - let:
          TAKEN: int[9][32][32] = if(i % 3 == 2, size[j], k + i % 3)
        expect:
          out[0..3]: if(k < size[j], sum(if(n < TAKEN[i][j][k], WHOLE[j][n], 0) for n in 0..32), _)
          out[3..6]: if(k < size[j], min(if(n < TAKEN[i][j][k], x[j][n], if(IS_REAL, inf, T.max)) for n in 0..32), _)
          out[6..9]: if(k < size[j], max(if(n < TAKEN[i][j][k], x[j][n], if(IS_REAL, -inf, T.min)) for n in 0..32), _)
  - name: vote
    buffers:
      x: T[32][32] = random(1, 1000000)
    texts:
      body: |
        RESULT(0, sub_group_all(0) != 0) RESULT(1, sub_group_all(me != size - 1) != 0) RESULT(2, sub_group_any(0) != 0)
        RESULT(3, sub_group_all(value) != 0) RESULT(4, sub_group_any(me == size - 1 ? value : 0) != 0)
    expect:
      out[0..5]: if(k < size[j], if(i < 3, 0, 1), _)
  - name: broadcast
    matrix: *every-type
    requires: *offered
    texts:
      body: RESULT(0, sub_group_broadcast(value, size - 1)) RESULT(1, sub_group_broadcast(value, size / 2))
    expect:
      out[0..2]: if(k < size[j], x[j][if(i == 0, size[j] - 1, size[j] / 2)], _)
  - name: broadcast-a-vector
    rule: c:cl_khr_subgroup_extended_types
    matrix: {T: [uchar16, short3, float4, long2]}
    requires: [has("cl_khr_subgroup_extended_types"), has(T)]
    texts:
      body: RESULT(0, sub_group_broadcast(value, size - 1))
    expect:
      out[0..1]: if(k < size[j], x[j][size[j] - 1], _)
  - name: barrier
    rule: c:table-synchronization-functions
    requires: device.local_mem_size >= 1024 * sizeof(int)
    texts:
      body: |
        local int room[1024];
        room[slot] = value;
        sub_group_barrier(CLK_LOCAL_MEM_FENCE);
        RESULT(0, room[slot - me + (me + 1) % size])
        sub_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_sub_group);
        RESULT(1, out[slot - me + (me + 1) % size])
    expect:
      out[0..2]: if(k < size[j], x[j][(k + i + 1) % size[j]], _)
  - name: shuffle
    rule: c:table-shuffle-functions
    matrix: *every-type
    requires: [has("cl_khr_subgroup_shuffle"), has(T)]
    texts:
      body: RESULT(0, sub_group_shuffle(value, size - 1 - me)) RESULT(1, sub_group_shuffle_xor(value, 3))
    expect:
      out[0..1]: if(k < size[j], x[j][size[j] - 1 - k], _)
      out[1..2]: if(max(k, k ^ 3) < size[j], x[j][k ^ 3], _)
  - name: shuffle-relative
    rule: c:table-shuffle-relative-functions
    matrix: &every-size {T: [uchar, short, float, long]}
    requires: [has("cl_khr_subgroup_shuffle_relative"), has(T)]
    texts:
      body: RESULT(0, sub_group_shuffle_up(value, 2)) RESULT(1, sub_group_shuffle_down(value, 1))
    expect:
      out[0..1]: if(k >= 2 && k < size[j], x[j][k - 2], _)
      out[1..2]: if(k + 1 < size[j], x[j][k + 1], _)
  - name: rotate
    rule: c:sub-group-rotate-functions
    matrix: *every-size
    requires: [has("cl_khr_subgroup_rotate"), has(T)]
    texts:
      body: RESULT(0, sub_group_rotate(value, 3)) RESULT(1, sub_group_clustered_rotate(value, 1, 2))
    expect:
      out[0..1]: if(k + 3 < size[j] || k < size[j] && size[1] > 0 && size[j] == size[0], x[j][(k + 3) % size[j]], _)
      out[1..2]: if((k | 1) < size[j], x[j][k ^ 1], _)
  - name: non-uniform-vote
    description: Only the work-items after the first take part.
    rule: c:table-non-uniform-vote-functions
    requires: has("cl_khr_subgroup_non_uniform_vote")
    texts:
      body: |
        if (me == 0) return;
        RESULT(0, sub_group_elect() != 0)
        RESULT(1, sub_group_non_uniform_all(me) != 0) RESULT(2, sub_group_non_uniform_any(me == size - 1) != 0)
        RESULT(3, sub_group_non_uniform_all_equal(min(me, 1u)) != 0)
        RESULT(4, sub_group_non_uniform_all(me != 1) != 0) RESULT(5, sub_group_non_uniform_any(me == 0) != 0)
        RESULT(6, sub_group_non_uniform_all_equal(me) != 0)
    expect:
      out[0..1]: if(k > 0 && k < size[j], if(k == 1, 1, 0), _)
      out[1..7]: if(k > 0 && k < size[j], if(i < 4 || i == 6 && size[j] == 2, 1, 0), _)
  - name: non-uniform-broadcast
    rule: c:sub-group-ballot-functions
    matrix: *every-size
    requires: [has("cl_khr_subgroup_ballot"), has(T)]
    texts:
      body: |
        if (me == 0) return;
        RESULT(0, sub_group_broadcast_first(value)) RESULT(1, sub_group_non_uniform_broadcast(value, size - 1))
    expect:
      out[0..2]: if(k > 0 && k < size[j], x[j][if(i == 0, 1, size[j] - 1)], _)
  - name: ballot
    description: Every third work-item says yes, from the first on.
    rule: c:sub-group-ballot-functions
    requires: has("cl_khr_subgroup_ballot")
    texts:
      body: |
        uint4 ballot = sub_group_ballot(me % 3 == 0);
        RESULT(0, ballot.x) RESULT(1, sub_group_inverse_ballot(ballot) != 0)
        RESULT(2, sub_group_ballot_bit_extract(ballot, me) != 0)
        RESULT(3, sub_group_ballot_exclusive_scan(ballot)) RESULT(4, sub_group_ballot_inclusive_scan(ballot))
        RESULT(5, sub_group_ballot_bit_count(ballot))
        RESULT(6, sub_group_ballot_find_lsb(ballot)) RESULT(7, sub_group_ballot_find_msb(ballot))
    expect:
      out[0..1]: if(k < size[j], 0x49249249 & ((1 << size[j]) - 1), _)
      out[1..3]: if(k < size[j], if(k % 3 == 0, 1, 0), _)
      out[3..6]: if(k < size[j], (if(i == 5, size[j], k + i - 3) + 2) / 3, _)
      out[6..8]: if(k < size[j], if(i == 6, 0, (size[j] - 1) / 3 * 3), _)
  - name: masks
    rule: c:sub-group-ballot-functions
    requires: has("cl_khr_subgroup_ballot")
    texts:
      body: |
        #define MASK(row, name) RESULT(row, get_sub_group_##name##_mask().x & (UINT_MAX >> (32 - size)))
        MASK(0, eq) MASK(1, lt) MASK(2, le) MASK(3, ge) MASK(4, gt)
    expect:
      out[0..1]: if(k < size[j], int(1 << k), _)
      out[1..3]: if(k < size[j], int((1 << (k + i - 1)) - 1), _)
      out[3..5]: if(k < size[j], int((1 << size[j]) - (1 << (k + i - 3))), _)
