description: >-
  Migrating whole allocations or ranges of them keeps their contents, and a range must lie inside an allocation.
rule: clEnqueueSVMMigrateMem
requires: opencl >= 2.1
svm:
  first: int[64] = random()
  second: int[37] = random()

cases:
  - name: keeps the contents
    matrix:
      SIZES: [NULL, [0, 0], [4 * 64, 4 * 9]]
      FLAGS: [0, CL_MIGRATE_MEM_OBJECT_HOST]
    call: clEnqueueSVMMigrateMem(svm_pointers = [first, address(second[5])], sizes = SIZES, flags = FLAGS)
    expect: {first: first, second: second}

  - name: without the contents
    steps:
      - call: clEnqueueSVMMigrateMem(svm_pointers = [first], flags = CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED)
      - write: {first: i}
        expect: {first: i, second: second}

  - name: wrong arguments
    matrix:
      WRONG:
        a count of zero: num_svm_pointers = 0, svm_pointers = [first]
        no list: num_svm_pointers = 1, svm_pointers = NULL
        an unknown flag: svm_pointers = [first], flags = 1 << 20
        too long: svm_pointers = [first], sizes = [1 << 24]
    call: clEnqueueSVMMigrateMem(${WRONG})
    # Unknown flags are an error from OpenCL 3.1.
    error: [CL_INVALID_VALUE, 'if(opencl < 3.1 && contains("${WRONG}", "flags"), CL_SUCCESS, CL_INVALID_VALUE)']
    expect: {first: first}
