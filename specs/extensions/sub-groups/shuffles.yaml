description: >-
  Each work-item of a shuffle picks its own partner at run time, and a rotation takes a distance beyond the sub-group.
import: shared.yaml
buffers:
  x: T[1][COUNT] = random()
  out: T[4][COUNT]
cases:
  - name: shuffle
    rule: [c:cl_khr_subgroup_shuffle, cl_khr_subgroup_shuffle]
    matrix: &sample {T: [char, double]}
    requires: has("cl_khr_subgroup_shuffle")
    texts: &shuffle
      body: |
        OUT(0) = sub_group_shuffle(IN(0), choice % size);
        OUT(1) = sub_group_shuffle_xor(IN(0), me ^ (choice % size));
        // A value that goes round again and again must be read before it is replaced.
        ${T} value = IN(0);
        for (int turn = 0; turn < 5; turn++) value = sub_group_shuffle(value, (me + 1) % size);
        OUT(2) = value;
    expect: &shuffled
      out[0..2]: x[0][first_of(j, WIDTH) + choices[j] % size_of(j, WIDTH)]
      out[2..3]: x[0][first_of(j, WIDTH) + (j % WIDTH + 5) % size_of(j, WIDTH)]

  - name: shuffle, other types
    rule: [c:cl_khr_subgroup_shuffle, cl_khr_subgroup_shuffle]
    tags: [slow]
    matrix: &others {T: [uchar, short, ushort, int, uint, long, ulong, half, float]}
    requires: has("cl_khr_subgroup_shuffle")
    texts: *shuffle
    expect: *shuffled

  - name: relative
    rule: [c:cl_khr_subgroup_shuffle_relative, cl_khr_subgroup_shuffle_relative]
    matrix: *sample
    requires: has("cl_khr_subgroup_shuffle_relative")
    texts: &relative
      body: |
        OUT(0) = sub_group_shuffle_up(IN(0), choice % (me + 1));
        OUT(1) = sub_group_shuffle_down(IN(0), choice % (size - me));
    expect: &shifted
      out[0..1]: x[0][j - choices[j] % (j % WIDTH + 1)]
      out[1..2]: x[0][j + choices[j] % (size_of(j, WIDTH) - j % WIDTH)]

  - name: relative, other types
    rule: [c:cl_khr_subgroup_shuffle_relative, cl_khr_subgroup_shuffle_relative]
    tags: [slow]
    matrix: *others
    requires: has("cl_khr_subgroup_shuffle_relative")
    texts: *relative
    expect: *shifted

  - name: rotate
    rule: [c:sub-group-rotate-functions, cl_khr_subgroup_rotate]
    matrix: *sample
    requires: has("cl_khr_subgroup_rotate")
    texts: &rotate
      body: |
        int distance = choices[0] % 100 + 1;
        OUT(0) = sub_group_rotate(IN(0), distance);
        OUT(1) = sub_group_rotate(IN(0), width - 1);
        if (width >= 4) {
          OUT(2) = sub_group_clustered_rotate(IN(0), 4 * distance + 1, 4);
          OUT(3) = sub_group_clustered_rotate(IN(0), 3, 4);
        }
    functions: &rotation
      # A work-item beyond a short sub-group has no value to give.
      value_of(slot, id, width): if(id < size_of(slot, width), x[0][first_of(slot, width) + id], _)
      rotated(id, distance, span): id / span * span + (id + distance) % span
    expect: &rotated
      out[0..2]: value_of(j, rotated(j % WIDTH, if(i == 0, choices[0] % 100 + 1, WIDTH - 1), WIDTH), WIDTH)
      out[2..4]: if(WIDTH >= 4, value_of(j, rotated(j % WIDTH, 2 * i - 3, 4), WIDTH), _)

  - name: rotate, other types
    rule: [c:sub-group-rotate-functions, cl_khr_subgroup_rotate]
    tags: [slow]
    matrix: *others
    requires: has("cl_khr_subgroup_rotate")
    texts: *rotate
    functions: *rotation
    expect: *rotated

  - name: a broadcast of every lane of a vector
    rule: [c:cl_khr_subgroup_extended_types, cl_khr_subgroup_extended_types]
    matrix: {T: [char3, double16]}
    requires: has("cl_khr_subgroup_extended_types")
    texts:
      body: OUT(0) = sub_group_broadcast(IN(0), choices[slot - me] % size);
    expect:
      out[0..1]: x[0][first_of(j, WIDTH) + choices[first_of(j, WIDTH)] % size_of(j, WIDTH)]
