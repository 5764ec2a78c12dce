buffers:
  x: int[4][4] = 4 * i + j
host:
  h: int[4]
cases:
  - name: an unexpected error
    description: "fail: CL_INVALID_BUFFER_SIZE"
    call: clCreateBuffer(size = 0)
  - name: an unexpected success
    description: "fail: returned CL_SUCCESS"
    call: clCreateBuffer(size = 4)
    error: [CL_INVALID_VALUE, CL_INVALID_BUFFER_SIZE]
  - name: any status will do, and is bound
    description: pass
    call: b = clCreateBuffer(size = 0, errcode_ret = &code)
    error: any
    check: [b == NULL, code == CL_INVALID_BUFFER_SIZE]
  - name: a size comes from the host data, else from what remains
    description: pass
    steps:
      - {call: "clEnqueueReadBuffer(buffer = x, offset = 8, ptr = h)", expect: {h: i + 2}}
      - {call: "clEnqueueReadBuffer(buffer = x, offset = 40, ptr = &rest)", expect: {rest: i + 10}, check: len(rest) == 6}
  - name: a region comes from the host data
    description: pass
    host: {box: "int[2][3]"}
    call: clEnqueueReadBufferRect(buffer = x, buffer_origin = [4, 1, 0], buffer_row_pitch = 16, ptr = box)
    expect: {box: "x[i + 1][j + 1]"}
  - name: a mapping keeps its elements, from zero
    description: pass
    steps:
      - call: p = clEnqueueMapBuffer(buffer = x, offset = 16, size = 16)
        expect: {p: i + 4}
      - write: {"p[1..3]": -1}
        call: clEnqueueUnmapMemObject(memobj = x, mapped_ptr = p)
        expect: {"x[1]": "4, -1, -1, 7"}
  - name: a mapped image has its pitch
    description: pass
    images: {picture: "uint4[4][6] = 10 * i + j with CL_RGBA, CL_UNSIGNED_INT32"}
    call: p = clEnqueueMapImage(image = picture, origin = [2, 1, 0], region = [3, 2, 1])
    expect: {p: 10 * (i + 1) + j + 2}
  - name: an image whose shape only the device knows takes any number of indices
    description: pass
    steps:
      - call: line = clCreateImage(context, 0, cl_image_format(CL_RGBA, CL_SIGNED_INT32), cl_image_desc(CL_MEM_OBJECT_IMAGE1D_BUFFER, 4, buffer = x))
      - write: {line: 7 + i}
        expect: {x: "if(j < 2, line[i].x, 7 + i)"}
      - call: p = clEnqueueMapImage(image = line)
        expect: {p: 7 + i}
  - name: memory from a call can be viewed
    description: pass
    steps:
      - call: b = clCreateBuffer(size = 16)
        let: {v: "view(b, float[2][2])"}
      - write: {v: 1}
        expect: {"b[0..4]": "0, 0, 0x80, 0x3F"}
  - name: queries and listings are typed
    description: pass
    steps:
      - call: all = clGetDeviceIDs()
        check: all[0] == device
      - call: sizes = clGetDeviceInfo(param_name = CL_DEVICE_MAX_WORK_ITEM_SIZES, param_value_size_ret = &size)
        check: [sizes == device.max_work_item_sizes, size == len(sizes) * sizeof(size_t)]
      - call: clGetDeviceInfo(param_name = CL_DEVICE_NAME, param_value_size = 1)
        error: CL_INVALID_VALUE
  - name: callbacks come in order, with their object
    description: pass
    steps:
      - call: b = clCreateBuffer(size = 4)
      - call: clSetMemObjectDestructorCallback(b, &first)
      - call: clSetMemObjectDestructorCallback(b, &second)
      - call: clReleaseMemObject(b)
        wait: first.count == 1
        check: [second.order < first.order, first.object == b]
  - name: a callback that has not come
    description: "fail: was not called"
    call: clSetMemObjectDestructorCallback(x, &gone)
    check: gone.object == x
  - name: an open user event does not hold up teardown
    description: pass
    timeout: 10s
    steps:
      - call: gate = clCreateUserEvent()
      - call: clEnqueueReadBuffer(buffer = x, blocking_read = CL_FALSE, ptr = h, event_wait_list = [gate], event = &read)
  - name: a refused query
    description: "fail: CL_PROFILING_INFO_NOT_AVAILABLE"
    call: gate = clCreateUserEvent()
    check: gate.command_start > 0
  - name: a function of a later version
    description: "skip: needs OpenCL 3.1"
    call: clGetKernelSuggestedLocalWorkSize(kernel = NULL, global_work_size = [1])
  - name: too little room is padded for an error
    description: pass
    call: clEnqueueReadBuffer(buffer = x, size = 4096, ptr = h)
    error: CL_INVALID_VALUE
  - name: too little room
    description: "error: room for 16 bytes"
    call: clEnqueueReadBuffer(buffer = x, size = 17, ptr = h)
  - name: too little room for a rectangle
    description: "error: will use 20"
    call: clEnqueueReadBufferRect(buffer = x, region = [4, 2, 1], host_row_pitch = 16, ptr = h)
  - name: too little room for an image
    description: "error: will use 64"
    call: >-
      clCreateImage(flags = CL_MEM_COPY_HOST_PTR, image_format = cl_image_format(CL_RGBA, CL_FLOAT), host_ptr = h,
      image_desc = cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 2, 2))
  - name: a list that is shorter than its count
    description: "error: has 1 entries"
    call: clEnqueueMigrateMemObjects(num_mem_objects = 2, mem_objects = [x])
  - name: a wrong handle by position
    description: "error: C order"
    call: clEnqueueReadBuffer(x, ptr = h)
  - name: a misspelt parameter
    description: "error: did you mean `offset`"
    call: clEnqueueReadBuffer(buffer = x, ofset = 4, ptr = h)
  - name: a parameter with no obvious value
    description: "error: needs `buffer`"
    call: clEnqueueReadBuffer(ptr = h)
  - name: a released buffer
    description: "error: gave it up"
    call: clReleaseMemObject(x)
    expect: {x: x}
  - name: a retained buffer
    description: pass
    steps: [{call: clRetainMemObject(x)}, {call: clReleaseMemObject(x), expect: {x: x}}]
  - name: an unmapped pointer
    description: "error: gave it up"
    steps:
      - call: p = clEnqueueMapBuffer(buffer = x)
      - {call: "clEnqueueUnmapMemObject(queue, x, p)", expect: {p: i}}
  - name: a released queue
    description: "error: have released"
    call: clReleaseCommandQueue()
    expect: {x: x}
  - name: an error from a function with no status
    description: "error: gives no status"
    call: clSVMAlloc(size = 0)
    error: CL_INVALID_VALUE
  - name: nothing to bind
    description: "error: nothing to bind"
    call: done = clFinish()
  - name: a colour with one channel for an image with four
    description: "error: the call will use 16"
    images: {picture: "float4[2][2] = 0 with CL_RGBA, CL_FLOAT"}
    call: clEnqueueFillImage(image = picture, fill_color = float(1))
  - name: half of a sub-buffer's region
    description: "error: the call will use 16"
    call: clCreateSubBuffer(buffer = x, buffer_create_info = size_t(0))
  - name: a released user event that holds a command back for ever
    description: pass
    timeout: 5s
    steps:
      - call: gate = clCreateUserEvent()
      - call: clEnqueueMarkerWithWaitList(event_wait_list = [gate])
      - call: clReleaseEvent(gate)
  - name: memory from a call that is too large to read
    description: "error: limit of 8 GiB"
    steps: [{call: "huge = clCreateBuffer(size = 9 << 30)", error: any}, {expect: {"huge[0]": 0}}]
