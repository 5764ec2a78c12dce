description: >-
  A context lives while it has references or objects. Its destructor callbacks then come once each, the latest first.
rule: clSetContextDestructorCallback
timeout: 30s
cases:
  - name: references are counted
    rule: [clRetainContext, clReleaseContext]
    steps:
      - call: made = clCreateContext()
      - call: clRetainContext(made)
      - call: clRetainContext(made)
        check: made.reference_count == 3
      - call: clReleaseContext(made)
        check: made.reference_count == 2

  - name: threads count references together
    rule: [clRetainContext, _multiple_host_threads]
    requires: opencl >= 1.1
    steps:
      - call: made = clCreateContext()
      - for: thread in 0..4
        threads: true
        steps:
          - for: turn in 0..100
            steps:
              - call: clRetainContext(made)
      - check: made.reference_count == 401

  - name: a NULL context has no references
    rule: ${CALL}
    matrix:
      CALL: [clRetainContext, clReleaseContext]
    call: ${CALL}(NULL)
    error: CL_INVALID_CONTEXT

  - name: destructor callbacks come in reverse order
    requires: opencl >= 3.0
    steps:
      - call: made = clCreateContext()
      - call: clSetContextDestructorCallback(made, &first)
      - call: clSetContextDestructorCallback(made, &second)
      - call: clRetainContext(made)
      - call: clReleaseContext(made)
        check: first.count == 0 && second.count == 0
      - call: clReleaseContext(made)
        wait: first.count > 0
        check:
          - first.count == 1 && second.count == 1
          - second.order < first.order
          - first.object == made

  - name: an object keeps its context alive
    rule: clReleaseContext
    requires: opencl >= 3.0
    matrix:
      CREATE, RELEASE:
        buffer: ['clCreateBuffer(made, size = 16)', clReleaseMemObject]
        queue: [clCreateCommandQueue(made), clReleaseCommandQueue]
        program: ['clCreateProgramWithSource(made, strings = ["kernel void idle() {}"])', clReleaseProgram]
    steps:
      - call: made = clCreateContext()
      - call: clSetContextDestructorCallback(made, &destroyed)
      - call: object = ${CREATE}
      - call: clReleaseContext(made)
        check: destroyed.count == 0
      - call: ${RELEASE}(object)
        wait: destroyed.count > 0

  - name: a NULL destructor callback
    requires: opencl >= 3.0
    call: clSetContextDestructorCallback(context, NULL)
    error: CL_INVALID_VALUE

  - name: a destructor callback on a NULL context
    requires: opencl >= 3.0
    call: clSetContextDestructorCallback(NULL, &never)
    error: CL_INVALID_CONTEXT
