description: A non-uniform vote is among the work-items that reach it, wherever they are in the sub-group.
import: shared.yaml
rule: [c:_built_in_sub_group_non_uniform_vote_functions, cl_khr_subgroup_non_uniform_vote]
requires: has("cl_khr_subgroup_non_uniform_vote")
buffers:
  out: T[4][COUNT]
cases:
  - name: elect, all and any
    matrix: {T: [int]}
    buffers:
      x: T[2][COUNT] = if((random(0, 11) == 0) == (i == 0), 0, 256 << j % 8)
    texts:
      body: |
        if (choice % 3 == 0) return;
        OUT(0) = sub_group_elect() != 0;
        OUT(1) = sub_group_non_uniform_all(IN(0)) != 0, OUT(2) = sub_group_non_uniform_any(IN(1)) != 0;
    expect:
      out[0..1]: if(branch_of(j), _, count(n < j && together(j, n, WIDTH) for n in 0..COUNT) == 0)
      out[1..2]: if(branch_of(j), _, count(together(j, n, WIDTH) && x[0][n] == 0 for n in 0..COUNT) == 0)
      out[2..3]: if(branch_of(j), _, count(together(j, n, WIDTH) && x[1][n] != 0 for n in 0..COUNT) > 0)

  - name: all equal
    matrix: {T: [uchar, long, float]}
    # In the first row only those that stay away differ. In the second a few that take part do, and only in high bits.
    buffers:
      x: T[2][COUNT] = if(if(i == 0, branch_of(j), j % 29 == 3), 1 << (T.bits - 2), 0)
    texts:
      body: |
        if (choice % 3 == 0) return;
        OUT(0) = sub_group_non_uniform_all_equal(IN(0)) != 0, OUT(1) = sub_group_non_uniform_all_equal(IN(1)) != 0;
    expect:
      out[0..2]: >-
        if(branch_of(j), _, if(count(together(j, n, WIDTH) && x[i][n] != x[i][j] for n in 0..COUNT) == 0, 1, 0))

  - name: the two zeros are equal, and NaN is not
    matrix: {T: [float]}
    buffers:
      x: T[2][COUNT] = if(i == 1, nan, if(j % 2 == 0, 0.0, -0.0))
    texts:
      body: OUT(0) = sub_group_non_uniform_all_equal(IN(0)) != 0, OUT(1) = sub_group_non_uniform_all_equal(IN(1)) != 0;
    expect:
      out[0..1]: 1
      out[1..2]: if(size_of(j, WIDTH) > 1, 0, _)
