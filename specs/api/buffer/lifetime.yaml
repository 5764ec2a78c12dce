description: >-
  A memory object lives while a reference, a command or an object made from it needs it; then its destructors run,
  newest first.
rule: clSetMemObjectDestructorCallback
requires: opencl >= 1.1
timeout: 30s
setup:
  - call: made = clCreateBuffer(size = 64)

cases:
  - name: references are counted
    rule: [clRetainMemObject, clReleaseMemObject]
    steps:
      - check: made.reference_count == 1
      - call: clRetainMemObject(made)
        check: made.reference_count == 2
      - call: clReleaseMemObject(made)
        check: made.reference_count == 1

  - name: the destructor follows the last release
    steps:
      - call: clSetMemObjectDestructorCallback(made, &destroyed)
      - call: clRetainMemObject(made)
      - call: clReleaseMemObject(made)
        check: destroyed.count == 0
      - call: clReleaseMemObject(made)
        wait: destroyed.count > 0
        check:
          - destroyed.count == 1
          - destroyed.object == made

  - name: destructors run newest first
    steps:
      - call: clSetMemObjectDestructorCallback(made, &oldest)
      - call: clSetMemObjectDestructorCallback(made, &middle, NULL)
      - call: clSetMemObjectDestructorCallback(made, &newest)
      - call: clReleaseMemObject(made)
        wait: oldest.count > 0 && middle.count > 0 && newest.count > 0
        check: newest.order < middle.order && middle.order < oldest.order

  - name: a pending command keeps its buffer
    rule: clReleaseMemObject
    buffers: {copy: "uchar[64]"}
    steps:
      - write: {made: 3 * i}
        call: clSetMemObjectDestructorCallback(made, &destroyed)
      - call: clEnqueueCopyBuffer(queue, made, copy)
      - call: clReleaseMemObject(made)
      - call: clFinish()
        wait: destroyed.count > 0
        expect: {copy: 3 * i}

  - name: a sub-buffer keeps its parent
    rule: clReleaseMemObject
    steps:
      - write: {made: 3 * i}
        call: part = clCreateSubBuffer(made, buffer_create_info = cl_buffer_region(size = 16))
      - call: clSetMemObjectDestructorCallback(made, &parent_destroyed)
      - call: clSetMemObjectDestructorCallback(part, &part_destroyed)
      - call: clReleaseMemObject(made)
        expect: {part: 3 * i}
        check: parent_destroyed.count == 0
      - call: clReleaseMemObject(part)
        wait: part_destroyed.count > 0 && parent_destroyed.count > 0

  - name: no destructor
    call: clSetMemObjectDestructorCallback(made, NULL)
    error: CL_INVALID_VALUE

  - name: no object
    rule: ${CALL}
    matrix:
      CALL, ARGUMENTS:
        retain: [clRetainMemObject, 'NULL']
        release: [clReleaseMemObject, 'NULL']
        destructor: [clSetMemObjectDestructorCallback, 'NULL, &destroyed']
    call: ${CALL}(${ARGUMENTS})
    error: CL_INVALID_MEM_OBJECT
