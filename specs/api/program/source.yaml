description: clCreateProgramWithSource joins its strings, each as long as its length says or up to its final zero.
rule: clCreateProgramWithSource
texts:
  head: kernel void mark(global int *out) {
  body: ' *out = 4'
  tail: 2; }
  longer: 2; } this must not reach the compiler
cases:
  - name: the strings are joined
    matrix:
      LAST, LENGTHS:
        no lengths: [tail, 'NULL']
        lengths of zero: [tail, '[0, 0, 0]']
        some lengths: [longer, '[len(head), 0, len(tail)]']
    buffers:
      out: int[1]
    steps:
      - call: joined = clCreateProgramWithSource(strings = [head, body, LAST], lengths = LENGTHS)
        check: joined.source == "${head}${body}${tail}"
      - call: clBuildProgram(joined)
      - run: mark(out)
        program: joined
        expect:
          out: 42

  - name: only the counted strings are read
    call: joined = clCreateProgramWithSource(count = 2, strings = [head, body, tail])
    check: joined.source == "${head}${body}"

  - name: a new program
    call: fresh = clCreateProgramWithSource(strings = [head])
    check:
      - fresh.context == context
      - fresh.num_devices == 1
      - fresh.devices == [device]
      - fresh.reference_count == 1

  - name: a new program has
    rule: [program-info-table, program-build-info-table]
    matrix:
      QUERY, NOTHING:
        - [build_status, CL_BUILD_NONE]
        - [build_options, '""']
        - [build_log, '""']
        - [binary_type, CL_PROGRAM_BINARY_TYPE_NONE]
        - [binary_sizes, '[0]']
    call: fresh = clCreateProgramWithSource(strings = [head])
    check: fresh.${QUERY} == NOTHING

  - name: a NULL context
    call: refused = clCreateProgramWithSource(NULL, strings = [head])
    error: CL_INVALID_CONTEXT
    check: refused == NULL

  - name: missing strings
    matrix:
      COUNT, STRINGS: [[0, '[head]'], [1, 'NULL'], [2, '[head, NULL]']]
    call: refused = clCreateProgramWithSource(context, COUNT, STRINGS, NULL)
    error: CL_INVALID_VALUE
    check: refused == NULL
