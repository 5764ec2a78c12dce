description: A required size binds its own kernel in every dimension and at every launch, and a hint binds nothing.
rule: [clEnqueueNDRangeKernel, c:optional-attribute-qualifiers]
requires: opencl >= 1.1 && device.max_work_group_size >= 2 && min(device.max_work_item_sizes) >= 2
options: -D DEPTH=2
source: |
  #define BODY { atomic_inc(out); out[1] = get_local_size(0) + 10 * get_local_size(1) + 100 * get_local_size(2); }
  kernel __attribute__((reqd_work_group_size(1, 1, DEPTH))) void deep(global int *out) BODY
  kernel void deep_too(global int *out) BODY
  kernel __attribute__((reqd_work_group_size(2, 1, 1))) void wide(global int *out) BODY
  kernel __attribute__((work_group_size_hint(2, 2, 2))) void hinted(global int *out) BODY
buffers:
  out: int[2] = 0
cases:
  - name: the next kernel is free
    steps:
      - call: deep = clCreateKernel(program, "deep")
        check: deep.compile_work_group_size == [1, 1, 2]
      - call: free = clCreateKernel(program, "deep_too")
        check: free.compile_work_group_size == [0, 0, 0]
      - run: deep(out)
        global: [1, 3, 4]
        local: [1, 1, 2]
        offset: [7, 8, 9]
        expect: {out: [12, 211]}
      - run: free(out)
        global: [1, 3, 4]
        local: [1, 1, 1]
        expect: {out: [24, 111]}

  - name: ones may be left out
    steps:
      - call: wide = clCreateKernel(program, "wide")
      - for: dimensions in [1, 3, 2]
        steps:
          - write: {out: 0}
            run: wide(out)
            global: '[6, 1, 1][0..dimensions]'
            local: '[2, 1, 1][0..dimensions]'
            expect: {out: [6, 112]}

  - name: a wrong size after the right one
    matrix:
      GLOBAL, LOCAL:
        in-depth: ['[2, 2, 2]', '[1, 1, 1]']
        with-as-many-items: ['[2, 2, 2]', '[2, 1, 1]']
        in-too-few-dimensions: ['[2, 2]', '[1, 1]']
    steps:
      - call: deep = clCreateKernel(program, "deep")
      - run: deep(out)
        global: [1, 1, 2]
        local: [1, 1, 2]
        offset: [7, 8, 9]
      - call: clEnqueueNDRangeKernel(queue, deep, global_work_size = GLOBAL, local_work_size = LOCAL)
        error: CL_INVALID_WORK_GROUP_SIZE
        expect: {out: [2, 211]}

  - name: a hint that does not divide the range
    run: hinted(out)
    global: [3, 1, 5]
    expect:
      out[0]: 15

  - name: the required size is chosen when none is given
    requires: opencl >= 3.1
    run: deep(out)
    global: [4, 3, 4]
    expect: {out: [48, 211]}
