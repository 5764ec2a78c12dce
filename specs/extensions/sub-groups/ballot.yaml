description: >-
  Ballots have a bit for each work-item of a sub-group, in all four words, and count only those that take part.
import: shared.yaml
rule: [c:sub-group-ballot-functions, cl_khr_subgroup_ballot]
requires: has("cl_khr_subgroup_ballot")
functions:
  bit_of(words, id): (words[id / 32] >> id % 32) & 1
  bit_in_word(id, word): if(id / 32 == word, 1 << id % 32, 0)
buffers:
  x: T[1][COUNT] = random()
  out: T[5][COUNT]
cases:
  - name: a ballot of all
    matrix: &words {T: [uint4]}
    texts:
      # Any value but zero is a yes.
      body: OUT(0) = sub_group_ballot(IN(0).x & 256);
    expect:
      out[0..1]: >-
        sum(if(n / WIDTH == j / WIDTH && (x[0][n].x & 256) != 0, bit_in_word(n % WIDTH, lane), 0) for n in 0..COUNT)

  - name: a ballot in each of two branches
    matrix: *words
    texts:
      body: |
        if (choice % 3 == 0) OUT(0) = sub_group_ballot(IN(0).x & 256);
        else OUT(1) = sub_group_ballot(!(IN(0).x & 256));
    expect:
      out[0..2]: >-
        if(branch_of(j) != (i == 0), _, sum(if(together(j, n, WIDTH) && ((x[0][n].x & 256) != 0) == (i == 0),
        bit_in_word(n % WIDTH, lane), 0) for n in 0..COUNT))

  - name: the masks
    matrix: *words
    texts:
      body: |
        OUT(0) = get_sub_group_eq_mask(), OUT(1) = get_sub_group_lt_mask(), OUT(2) = get_sub_group_le_mask();
        OUT(3) = get_sub_group_gt_mask(), OUT(4) = get_sub_group_ge_mask();
    functions:
      holds(row, id, me): "[id == me, id < me, id <= me, id > me, id >= me][row]"
    expect:
      out: sum(if(n < WIDTH && holds(i, n, j % WIDTH), bit_in_word(n, lane), 0) for n in 0..128)

  - name: reading a ballot ignores the bits beyond the sub-group
    matrix: *words
    # The whole sub-group reads the same words, in which at least one of its own bits is set.
    texts:
      body: |
        uint4 words = x[slot - me] | (uint4)(1, 0, 0, 0);
        OUT(0) = (uint4)(sub_group_inverse_ballot(words) != 0, sub_group_ballot_bit_extract(words, choice % size) != 0,
                         sub_group_ballot_inclusive_scan(words), sub_group_ballot_exclusive_scan(words));
        uint4 last = (uint4)((size - 1) / 32) == (uint4)(0, 1, 2, 3) ? (uint4)(1u << (size - 1) % 32) : (uint4)(0);
        OUT(1) = (uint4)(sub_group_ballot_bit_count(words), sub_group_ballot_find_msb(words),
                         sub_group_ballot_find_lsb(words), sub_group_ballot_find_lsb(last));
    functions:
      bit(slot, id, width): if(id == 0, 1, bit_of(x[0][first_of(slot, width)], id))
      bits_below(slot, end, width): sum(if(n < end, bit(slot, n, width), 0) for n in 0..128)
    expect:
      out[0..1]: >-
        uint4(bit(j, j % WIDTH, WIDTH), bit(j, choices[j] % size_of(j, WIDTH), WIDTH),
        bits_below(j, j % WIDTH + 1, WIDTH), bits_below(j, j % WIDTH, WIDTH))
      out[1..2]: >-
        uint4(bits_below(j, WIDTH, WIDTH), max(if(n < WIDTH, n * bit(j, n, WIDTH), 0) for n in 0..128), 0,
        size_of(j, WIDTH) - 1)

  - name: the first of each branch broadcasts
    matrix: {T: [double]}
    texts:
      body: |
        if (choice % 3 == 0) OUT(0) = sub_group_broadcast_first(IN(0));
        else OUT(1) = sub_group_non_uniform_broadcast(IN(0), sub_group_broadcast_first(me));
    expect:
      out[0..2]: if(branch_of(j) == (i == 0), x[0][min(if(together(j, n, WIDTH), n, COUNT) for n in 0..COUNT)], _)

  - name: a broadcast of a vector
    tags: [slow]
    matrix: {T: [ushort3]}
    texts:
      body: OUT(0) = sub_group_non_uniform_broadcast(IN(0), choices[slot - me] % size);
    expect:
      out[0..1]: x[0][first_of(j, WIDTH) + choices[first_of(j, WIDTH)] % size_of(j, WIDTH)]
