description: >-
  A new buffer has the size and flags that were asked for, and starts with the host's data when a flag says so.
rule: ${CREATE}
matrix:
  CREATE, SINCE: {plain: [clCreateBuffer, 1.2], properties: [clCreateBufferWithProperties, 3.0]}
requires: opencl >= SINCE
host:
  initial: int[37] = random()

cases:
  - name: holds what is written
    matrix:
      SIZE: [1, 37, 65537]
    steps:
      - call: made = ${CREATE}(size = SIZE)
        check: made.size == SIZE
      - write: {made: random()}
        expect: {made: made}

  - name: every valid set of flags
    rule: ["${CREATE}", memory-flags-table]
    steps:
      - for: kernel_access in [CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY]
        steps:
          - for: host_access in [0, CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY, CL_MEM_HOST_NO_ACCESS]
            steps:
              - for: storage in [0, CL_MEM_ALLOC_HOST_PTR]
                steps:
                  - call: made = ${CREATE}(flags = kernel_access | host_access | storage, size = 37)
                    check: made.flags == (kernel_access | host_access | storage)
                  - write: {made: random()}
                    expect: {made: made}

  - name: copies the host's data at once
    rule: CL_MEM_COPY_HOST_PTR
    matrix:
      FLAGS:
        read-write: CL_MEM_READ_WRITE
        read-only: CL_MEM_READ_ONLY
        allocated: CL_MEM_ALLOC_HOST_PTR
        no host access: CL_MEM_HOST_NO_ACCESS
    steps:
      - call: made = ${CREATE}(flags = CL_MEM_COPY_HOST_PTR | FLAGS, host_ptr = initial)
      - write: {initial: 0}
        expect: {made: made}
      - write: {made: 1}
        expect: {initial: 0}

  - name: starts with the host's memory
    rule: CL_MEM_USE_HOST_PTR
    matrix:
      FIRST: [0, 3]
    steps:
      - call: made = ${CREATE}(flags = CL_MEM_USE_HOST_PTR, host_ptr = address(initial[FIRST]))
        expect:
          made: initial[FIRST + i]
        check: made.host_ptr == address(initial[FIRST])

  - name: needs no place for the status
    steps:
      - call: made = ${CREATE}(size = 37, errcode_ret = NULL)
        check: made.size == 37
      - call: refused = ${CREATE}(size = 0, errcode_ret = NULL)
        error: any
        check: refused == NULL
