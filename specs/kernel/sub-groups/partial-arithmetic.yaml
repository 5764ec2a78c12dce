description: Non-uniform scans and reductions cover only the active work-items, and clustered ones only their cluster.
rule: c:cl_khr_subgroup_${EXTENSION}
matrix:
  F, EXTENSION:
    reduce: [non_uniform_reduce, non_uniform_arithmetic]
    scan-inclusive: [non_uniform_scan_inclusive, non_uniform_arithmetic]
    scan-exclusive: [non_uniform_scan_exclusive, non_uniform_arithmetic]
    clustered: [clustered_reduce, clustered_reduce]
  T: [int]
requires:
  - has("cl_khr_subgroup_${EXTENSION}") && has(T)
  - has("CL2.0") || has("CL3.0")
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  #ifdef cl_khr_subgroups
  #pragma OPENCL EXTENSION cl_khr_subgroups : enable
  #endif
  #define APPLY(op, value) sub_group_${F}_##op(value ${if(IS_CLUSTERED, ", 2", "")})
  kernel void apply(global const int *is_active, global const int *is_two, global int *sizes,
                    global ${T}4 *numbers, global ${T}3 *bits, global int3 *truths) {
    uint slot = 32 * get_sub_group_id() + get_sub_group_local_id();
    if (slot % 32 == 0) sizes[slot / 32] = get_sub_group_size();
    if (!is_active[slot]) return;
    int truth = is_two[slot];
    ${T} value = truth ? 2 : -1;
    numbers[slot] = (${T}4)(APPLY(add, value), APPLY(mul, value), APPLY(min, value), APPLY(max, value));
  #if ${if(T == float, 0, 1)}
    bits[slot] = (${T}3)(APPLY(and, value), APPLY(or, value), APPLY(xor, value));
  #endif
    truths[slot] = (int3)(!!APPLY(logical_and, truth), !!APPLY(logical_or, truth), !!APPLY(logical_xor, truth));
  }
let:
  HIGHEST: if(T == float, inf, T.max)
  LOWEST: if(T == float, -inf, T.min)
  IS_CLUSTERED: '"${F}" == "clustered_reduce"'
  # Work-item j takes in those from FIRST[j] up to END[j].
  FIRST: int[32] = if(IS_CLUSTERED, i / 2 * 2, 0)
  END: >-
    int[32] = if(IS_CLUSTERED, FIRST[i] + 2,
    if(contains("${F}", "reduce"), 32, i + if(contains("${F}", "inclusive"), 1, 0)))
buffers:
  is_active: int[32][32] = if(IS_CLUSTERED || j % 3 != 1, 1, 0)
  # The twos are few enough for their product to fit a char.
  is_two: int[32][32] = (if(i % 2 == 0, 0x40008065, 0x148) >> j) & 1
  sizes: int[32] = 0
  numbers: vec(T, 4)[32][32]
  bits: vec(T, 3)[32][32]
  truths: int3[32][32]
setup:
  - run: apply(is_active, is_two, sizes, numbers, bits, truths)
    global: 32
    local: 32
    check: sum(result(sizes)) == 32
  - let:
      RAN: int[32][32] = if(j < result(sizes)[i], is_active[i][j], 0)
      TWOS: int[32][32] = sum(if(n >= FIRST[j] && n < END[j], RAN[i][n] * is_two[i][n], 0) for n in 0..32)
      OTHERS: int[32][32] = sum(if(n >= FIRST[j] && n < END[j], RAN[i][n], 0) for n in 0..32) - TWOS[i][j]
cases:
  - name: numbers
    matrix: {T: [char, ushort, int, ulong, float]}
    expect:
      numbers: >-
        if(RAN[i][j] == 0, _, vec(T, 4)(2 * TWOS[i][j] - OTHERS[i][j], (1 << TWOS[i][j]) * (1 - OTHERS[i][j] % 2 * 2),
        min(if(TWOS[i][j] > 0, 2, HIGHEST), if(OTHERS[i][j] > 0, T(-1), HIGHEST)),
        max(if(TWOS[i][j] > 0, 2, LOWEST), if(OTHERS[i][j] > 0, T(-1), LOWEST))))
  - name: bits
    matrix: {T: [char, ushort, int, ulong]}
    expect:
      bits: >-
        if(RAN[i][j] == 0, _, vec(T, 3)(if(TWOS[i][j] > 0, 2, -1), if(OTHERS[i][j] > 0, -1, 2 * min(TWOS[i][j], 1)),
        (TWOS[i][j] % 2 * 2) ^ -(OTHERS[i][j] % 2)))
  - name: truths
    expect:
      truths: if(RAN[i][j] == 0, _, int3(1 - min(OTHERS[i][j], 1), min(TWOS[i][j], 1), TWOS[i][j] % 2))
