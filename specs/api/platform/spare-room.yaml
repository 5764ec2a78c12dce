description: The lists of platforms and devices accept more room than they need.
cases:
  - name: platforms
    rule: clGetPlatformIDs
    steps:
      - call: exact = clGetPlatformIDs()
      - call: roomy = clGetPlatformIDs(len(exact) + 100, num_platforms = &total)
        check: total == len(exact) && all(roomy[n] == exact[n] for n in 0..total)

  - name: devices
    rule: clGetDeviceIDs
    steps:
      - call: exact = clGetDeviceIDs()
      - call: roomy = clGetDeviceIDs(num_entries = len(exact) + 100, num_devices = &total)
        check: total == len(exact) && all(roomy[n] == exact[n] for n in 0..total)
