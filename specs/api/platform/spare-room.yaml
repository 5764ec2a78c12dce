description: The lists of platforms, devices and image formats accept more room than they need.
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

  - name: image formats
    rule: clGetSupportedImageFormats
    requires: device.image_support
    steps:
      - call: exact = clGetSupportedImageFormats(context, CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D)
      - call: >-
          roomy = clGetSupportedImageFormats(context, CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D, len(exact) + 100,
          num_image_formats = &total)
        check: total == len(exact) && all(any(roomy[n] == format for n in 0..total) for format in exact)
