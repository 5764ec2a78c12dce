description: >-
  Migration keeps the contents of every listed object, unless they are declared undefined; then the object is still
  usable.
rule: clEnqueueMigrateMemObjects
requires: opencl >= 1.2
buffers:
  first: int[100] = random()
  second: int[37] = random() with CL_MEM_USE_HOST_PTR
  bystander: int[8] = random()

cases:
  - name: to the host and back
    steps:
      - for: flags in [0, CL_MIGRATE_MEM_OBJECT_HOST, 0]
        steps:
          - call: clEnqueueMigrateMemObjects(mem_objects = [first, second], flags = flags)
            expect: {first: first, second: second}

  - name: an image
    images:
      picture: uchar4[3][5] = random() with CL_RGBA, CL_UNSIGNED_INT8
    steps:
      - for: flags in [CL_MIGRATE_MEM_OBJECT_HOST, 0]
        steps:
          - call: clEnqueueMigrateMemObjects(mem_objects = [first, picture], flags = flags)
            expect: {first: first, picture: picture}

  - name: without the contents
    matrix:
      WHERE_TO: [0, CL_MIGRATE_MEM_OBJECT_HOST]
    steps:
      - call: >-
          clEnqueueMigrateMemObjects(mem_objects = first, flags = WHERE_TO | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED)
      - write: {first: i}
        expect: {first: i, bystander: bystander}

  - name: wrong arguments
    matrix:
      WRONG:
        a count of zero: num_mem_objects = 0, mem_objects = [first]
        no list: num_mem_objects = 1, mem_objects = NULL
        an unknown flag: mem_objects = [first], flags = 1 << 20
    call: clEnqueueMigrateMemObjects(${WRONG})
    error: CL_INVALID_VALUE

  - name: a missing object
    call: clEnqueueMigrateMemObjects(mem_objects = [first, NULL])
    error: CL_INVALID_MEM_OBJECT

  - name: an object of another context
    steps:
      - let: {elsewhere: new_context(device)}
      - call: foreign = clCreateBuffer(elsewhere, size = 64)
      - call: clEnqueueMigrateMemObjects(mem_objects = [first, foreign])
        error: CL_INVALID_CONTEXT
