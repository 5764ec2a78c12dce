description: >-
  A call that lists things leaves alone the entries for which it has nothing. The specification does not say what
  becomes of them, but programs that pass a generous count may rely on it.
tags: [advisory]
host:
  room: uchar[16384] = 1 + i % 251
procedures:
  expect_only(bytes):
    - check: bytes < len(room)
      expect:
        room: if(i < bytes, _, 1 + i % 251)
cases:
  - name: platforms
    rule: clGetPlatformIDs
    steps:
      - call: clGetPlatformIDs(1024, room, &total)
      - do: expect_only(total * sizeof(size_t))

  - name: devices
    rule: clGetDeviceIDs
    steps:
      - call: clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1024, room, &total)
      - do: expect_only(total * sizeof(size_t))

  - name: image formats
    rule: clGetSupportedImageFormats
    requires: device.image_support
    matrix:
      TYPE: {2d: CL_MEM_OBJECT_IMAGE2D, 3d: CL_MEM_OBJECT_IMAGE3D}
    steps:
      - call: clGetSupportedImageFormats(context, CL_MEM_READ_ONLY, TYPE, 2048, room, &total)
      - do: expect_only(total * 8)

  - name: kernels
    rule: clCreateKernelsInProgram
    source: |
      kernel void one(global int *to) { *to = 1; }
      kernel void two(global int *to) { *to = 2; }
    host:
      handles: pointer[8] = NULL
    steps:
      - call: clCreateKernelsInProgram(program, 8, handles, &total)
        check: [total == 2, "all(result(handles)[n] == NULL for n in 2..8)"]
      - for: n in 0..2
        steps:
          - call: clReleaseKernel(kernel = result(handles)[n])

  - name: a query
    rule: ${CALL}
    matrix:
      CALL, OBJECT, QUERY:
        a platform's name: [clGetPlatformInfo, platform, CL_PLATFORM_NAME]
        a device's name: [clGetDeviceInfo, device, CL_DEVICE_NAME]
        work-item sizes: [clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_ITEM_SIZES]
        a queue's properties: [clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES]
    steps:
      - call: ${CALL}(OBJECT, QUERY, len(room), room, &size)
      - do: expect_only(size)
