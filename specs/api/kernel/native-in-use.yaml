description: A native kernel gets a large block whole, and every one of its buffers, also those that were released.
rule: clEnqueueNativeKernel
requires: [opencl >= 1.1, (device.execution_capabilities & CL_EXEC_NATIVE_KERNEL) != 0]
timeout: 30s
host:
  block: size_t[1000] = 3 * i
buffers:
  one: int[4] = 5 * i
  two: int[3] = 100 + i
cases:
  - name: a large block with two buffers
    steps:
      - call: >-
          clEnqueueNativeKernel(queue, &called, block, mem_list = [one, two],
          args_mem_loc = [address(block[998]), address(block[1])])
      - call: clFinish()
        check:
          - called.buffers[0] == [0, 5, 10, 15]
          - called.buffers[1] == [100, 101, 102]
          - all(called.args[n] == 3 * n || n == 1 || n == 998 for n in 0..1000)

  - name: a sub-buffer
    let:
      STEP: device.mem_base_addr_align / 32
    buffers:
      whole: int[2 * STEP] = i - STEP
    steps:
      - call: part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, cl_buffer_region(4 * STEP, 12))
      - call: clEnqueueNativeKernel(queue, &called, block, mem_list = [part], args_mem_loc = [block])
      - call: clFinish()
        check: called.buffers[0] == [0, 1, 2]

  - name: its buffer is released while it waits
    rule: [clEnqueueNativeKernel, clReleaseMemObject]
    steps:
      - call: clSetMemObjectDestructorCallback(one, &destroyed)
      - call: gate = clCreateUserEvent()
      - call: >-
          clEnqueueNativeKernel(queue, &called, block, mem_list = [one], args_mem_loc = [block],
          event_wait_list = [gate])
      - call: clReleaseMemObject(one)
        check: destroyed.count == 0
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clFinish()
        check: called.buffers[0] == [0, 5, 10, 15]
