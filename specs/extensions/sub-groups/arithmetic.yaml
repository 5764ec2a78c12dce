description: >-
  Non-uniform scans and reductions, and those of clusters, combine the values of just the work-items that take part.
  Each row of data is for one operation.
import: shared.yaml
let:
  IS_REAL: T == half || T == float || T == double
  IS_SIGNED: T.min < 0
  # add, mul, min and max; then and, or and xor for integers; then their logical forms for int.
  OPERATIONS: if(IS_REAL, 4, if(T == int, 10, 7))
  # Sums and products are exact in any order, and no signed one overflows.
  TERM: if(IS_REAL, 20, if(IS_SIGNED, T.max / COUNT, T.max))
  TERMS: if(IS_SIGNED, long, ulong)[COUNT] = random(if(IS_SIGNED, -TERM, 0), TERM)
  BITS: uint[COUNT] = random(0, T.bits - 1)
functions:
  identity(op): >-
    if(op == 1 || op == 7, 1, if(op == 2, if(IS_REAL, inf, T.max), if(op == 3, if(IS_REAL, -inf, T.min),
    if(op == 4, T(-1), 0))))
  combine(op, a, b): if(IS_REAL || op < 4, of_numbers(op, a, b), of_bits(op, a, if(op < 7, b, min(abs(b), 1))))
  of_numbers(op, a, b): if(op == 0, a + b, if(op == 1, a * b, if(op == 2, min(a, b), max(a, b))))
  of_bits(op, a, b): if(op % 3 == 1, a & b, if(op % 3 == 2, a | b, a ^ b))
  # The inclusive scan at a slot, given that at the slot before, over runs of `span` work-items.
  scanned(op, slot, before, span, width): >-
    T(combine(op, if(slot % width % span == 0, identity(op), before), if(branch_of(slot), identity(op), x[op][slot])))
  last_of(slot, span, width): min(slot - slot % width % span + span, first_of(slot, width) + size_of(slot, width)) - 1
texts:
  each: |
    if (choice % 3 == 0) return;
    APPLY(0, add, ) APPLY(1, mul, ) APPLY(2, min, ) APPLY(3, max, )
    #if ${OPERATIONS} > 4
    APPLY(4, and, ) APPLY(5, or, ) APPLY(6, xor, )
    #endif
    #if ${OPERATIONS} > 7
    APPLY(7, logical_and, !!) APPLY(8, logical_or, !!) APPLY(9, logical_xor, !!)
    #endif
buffers:
  x: >-
    T[OPERATIONS][COUNT] = if(i == 0, T(TERMS[j]), if(i == 1, if(j % 13 == 5, 2, if(BITS[j] % 3 == 0, T(-1), 1)),
    if(IS_REAL, random(-1000, 1000), if(i == 4, ~T(1 << BITS[j]), if(i == 5, T(1 << BITS[j]),
    if(i < 7, random(), if((BITS[j] < 5) == (i == 7), 0, 2 << BITS[j] % 6)))))))
  out: T[3][OPERATIONS][COUNT]
cases:
  - name: non-uniform
    rule: &non-uniform-rule [c:cl_khr_subgroup_non_uniform_arithmetic, cl_khr_subgroup_non_uniform_arithmetic]
    matrix: &sample {T: [uchar, int, double]}
    requires: has("cl_khr_subgroup_non_uniform_arithmetic")
    texts: &non-uniform
      body: |
        #define APPLY(row, op, truth) \
          OUT(row) = truth sub_group_non_uniform_scan_inclusive_##op(IN(row)); \
          OUT(row + ${OPERATIONS}) = truth sub_group_non_uniform_scan_exclusive_##op(IN(row)); \
          OUT(row + 2 * ${OPERATIONS}) = truth sub_group_non_uniform_reduce_##op(IN(row));
        ${each}
    steps: &non-uniform-steps
      - let:
          SCAN: T[OPERATIONS][COUNT] = scanned(i, j, SCAN[i][j - 1], WIDTH, WIDTH)
        expect:
          out: >-
            if(branch_of(k), _, if(i == 0, SCAN[j][k], if(i == 2, SCAN[j][last_of(k, WIDTH, WIDTH)],
            if(k % WIDTH == 0, identity(j), SCAN[j][k - 1]))))

  - name: non-uniform, other types
    rule: *non-uniform-rule
    tags: [slow]
    matrix: &others {T: [char, short, ushort, uint, long, ulong, half, float]}
    requires: has("cl_khr_subgroup_non_uniform_arithmetic")
    texts: *non-uniform
    steps: *non-uniform-steps

  - name: clusters of 1, 4 and 8
    rule: &clustered-rule [c:sub-group-clustered-reduction-functions, cl_khr_subgroup_clustered_reduce]
    matrix: *sample
    requires: has("cl_khr_subgroup_clustered_reduce")
    texts: &clustered
      body: |
        #define APPLY(row, op, truth) \
          OUT(row) = truth sub_group_clustered_reduce_##op(IN(row), 1); \
          if (width >= 4) OUT(row + ${OPERATIONS}) = truth sub_group_clustered_reduce_##op(IN(row), 4); \
          if (width >= 8) OUT(row + 2 * ${OPERATIONS}) = truth sub_group_clustered_reduce_##op(IN(row), 8);
        ${each}
    steps: &clustered-steps
      - let:
          SCAN: T[3][OPERATIONS][COUNT] = scanned(j, k, SCAN[i][j][k - 1], max(4 * i, 1), WIDTH)
        expect:
          out: if(branch_of(k) || WIDTH < 4 * i, _, SCAN[i][j][last_of(k, max(4 * i, 1), WIDTH)])

  - name: clusters, other types
    rule: *clustered-rule
    tags: [slow]
    matrix: *others
    requires: has("cl_khr_subgroup_clustered_reduce")
    texts: *clustered
    steps: *clustered-steps
