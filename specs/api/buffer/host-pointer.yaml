description: >-
  Reads and writes need host memory. A buffer with CL_MEM_USE_HOST_PTR keeps its data there, as a mapping or a transfer
  in place shows.
rule: [clEnqueueMapBuffer, CL_MEM_USE_HOST_PTR]
requires: opencl >= 1.1
host:
  storage: int[64] = i
buffers:
  fresh: int[64] = random()
setup:
  - call: data = clCreateBuffer(flags = CL_MEM_USE_HOST_PTR, host_ptr = storage)

cases:
  - name: a mapping is the host's memory, brought up to date
    steps:
      - call: clEnqueueCopyBuffer(queue, fresh, data)
      - call: mapped = clEnqueueMapBuffer(queue, data, map_flags = CL_MAP_READ, offset = 4 * 5, size = 4 * 9)
        expect:
          storage[5..14]: fresh[i]
        check: address(mapped[0]) == address(storage[5])

  - name: a kernel's results reach the host's memory
    source: kernel void square(global int *x) { x[get_global_id(0)] *= x[get_global_id(0)]; }
    steps:
      - run: square(data)
        global: 64
      - call: clEnqueueMapBuffer(queue, data, map_flags = CL_MAP_READ)
        expect: {storage: i * i}

  - name: a read in place
    rule: clEnqueueReadBuffer
    steps:
      - call: clEnqueueCopyBuffer(queue, fresh, data)
      - call: clFinish()
      - call: clEnqueueReadBuffer(queue, data, offset = 4 * 5, size = 4 * 9, ptr = address(storage[5]))
        expect:
          storage[5..14]: fresh[i]

  - name: no host memory
    rule: ${TRANSFER}
    matrix:
      TRANSFER: [clEnqueueReadBuffer, clEnqueueWriteBuffer, clEnqueueReadBufferRect, clEnqueueWriteBufferRect]
    call: ${TRANSFER}(queue, fresh, ptr = NULL)
    error: CL_INVALID_VALUE

  - name: a write in place
    rule: clEnqueueWriteBuffer
    steps:
      - call: clEnqueueReadBuffer(queue, data, ptr = storage)
      - write: {"storage[5..14]": -i}
        call: clEnqueueWriteBuffer(queue, data, offset = 4 * 5, size = 4 * 9, ptr = address(storage[5]))
      - call: clEnqueueCopyBuffer(queue, data, fresh)
        expect: {fresh: storage}

  - name: the host's memory around a buffer is left alone
    host:
      bytes: uchar[100] = random()
    steps:
      - call: inner = clCreateBuffer(flags = CL_MEM_USE_HOST_PTR, size = 37, host_ptr = address(bytes[3]))
      - call: clEnqueueFillBuffer(queue, inner, uchar(9))
      - call: clEnqueueMapBuffer(queue, inner, map_flags = CL_MAP_READ)
        expect:
          bytes: if(i >= 3 && i < 40, 9, bytes[i])
