description: clGetPlatformIDs counts and lists the platforms, and refuses a call that could answer nothing.
rule: clGetPlatformIDs
cases:
  - name: the list holds this platform
    call: platforms = clGetPlatformIDs(num_platforms = &total)
    check:
      - len(platforms) == total
      - count(each == platform for each in platforms) == 1

  - name: room for one gives the first
    steps:
      - call: platforms = clGetPlatformIDs()
      - call: first = clGetPlatformIDs(1, num_platforms = &total)
        check:
          - first == [platforms[0]]
          - total == len(platforms)

  - name: a list without room
    call: clGetPlatformIDs(0)
    error: CL_INVALID_VALUE

  - name: neither a list nor a count
    call: clGetPlatformIDs(1, NULL, NULL)
    error: CL_INVALID_VALUE
