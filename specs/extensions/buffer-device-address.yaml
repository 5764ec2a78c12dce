description: >-
  A buffer with a fixed device address can be reached through that address, as an argument or from other memory.
import: versions.yaml
rule: [clSetKernelArgDevicePointerEXT, cl_ext_buffer_device_address]
requires:
  - has("cl_ext_buffer_device_address") && opencl >= 3.0 && has(long)
  - since("cl_ext_buffer_device_address", 1, 0, 0)
source: |
  kernel void advance(global uint *data, uint step) { data[get_global_id(0)] = 3 * data[get_global_id(0)] + step; }
  kernel void follow(global const ulong *addresses) { *(global uint *)(size_t)addresses[get_global_id(0)] += 100; }
  kernel void locate(global ulong *out, global uint *data) { *out = (size_t)data; }
let:
  FIXED: "[CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, CL_TRUE]"
host:
  start: uint[256] = i
setup:
  - call: fixed = clCreateBufferWithProperties(properties = FIXED, flags = CL_MEM_COPY_HOST_PTR, host_ptr = start)
    let: {base: "fixed.device_address_ext[0]"}
cases:
  - name: the address is the kernel's, and stays
    rule: [CL_MEM_DEVICE_ADDRESS_EXT, cl_ext_buffer_device_address]
    buffers:
      seen: ulong[1]
    steps:
      - run: locate(seen, fixed)
        expect: {seen: base}
        check: len(fixed.device_address_ext) == 1
      - write: {fixed: 5, seen: 0}
        call: clEnqueueMigrateMemObjects(mem_objects = [fixed], flags = CL_MIGRATE_MEM_OBJECT_HOST)
      - run: locate(seen, fixed)
        expect: {seen: base}
        check: fixed.device_address_ext[0] == base

  - name: the property is reported
    rule: [CL_MEM_PROPERTIES, cl_ext_buffer_device_address]
    check: fixed.properties == concat(FIXED, [0])

  - name: an argument points into the buffer
    steps:
      - call: advance = clCreateKernel(program, "advance")
      - call: clSetKernelArg(advance, 1, arg_value = uint(7))
      - for: at in [0, 13, 248]
        steps:
          - write: {fixed: 1000 * at + i}
            call: clSetKernelArgDevicePointerEXT(advance, 0, base + 4 * at)
          - call: clEnqueueNDRangeKernel(kernel = advance, global_work_size = [8])
            expect:
              fixed: if(i >= at && i < at + 8, 3 * fixed[i] + 7, fixed[i])

  - name: an address and a buffer replace each other
    buffers:
      plain: uint[8] = i
    steps:
      - call: advance = clCreateKernel(program, "advance")
      - call: clSetKernelArg(advance, 1, arg_value = uint(7))
      - call: clSetKernelArg(advance, 0, arg_value = plain)
      - call: clSetKernelArgDevicePointerEXT(advance, 0, base)
      - call: clEnqueueNDRangeKernel(kernel = advance, global_work_size = [8])
      - call: clSetKernelArg(advance, 0, arg_value = plain)
      - call: clEnqueueNDRangeKernel(kernel = advance, global_work_size = [8])
        expect: {fixed: "if(i < 8, 3 * i + 7, i)", plain: 3 * i + 7}

  - name: a pointer that is not followed may be anything
    buffers:
      seen: ulong[1] = 1
    steps:
      - call: locate = clCreateKernel(program, "locate")
      - call: clSetKernelArg(locate, 0, arg_value = seen)
      - for: pointing in [0x1230, 0]
        steps:
          - call: clSetKernelArgDevicePointerEXT(locate, 1, pointing)
          - call: clEnqueueNDRangeKernel(kernel = locate, global_work_size = [1])
            expect: {seen: pointing}

  - name: addresses that are stored in memory
    rule: [CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT, cl_ext_buffer_device_address]
    buffers:
      addresses: ulong[3]
    steps:
      - call: second = clCreateBufferWithProperties(properties = FIXED, flags = CL_MEM_COPY_HOST_PTR, host_ptr = start)
        let: {far: "second.device_address_ext[0]"}
      - write: {addresses: "base + 8, far + 1020, base + 40"}
        call: follow = clCreateKernel(program, "follow")
      - call: clSetKernelArg(follow, 0, arg_value = addresses)
      - call: clSetKernelExecInfo(follow, CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT, param_value = [ulong(base), ulong(far)])
      - call: clEnqueueNDRangeKernel(kernel = follow, global_work_size = [3])
        expect: {fixed: "if(i == 2 || i == 10, i + 100, i)", second: "if(i == 255, i + 100, i)"}

  - name: a sub-buffer lies at its origin
    rule: [CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, cl_ext_buffer_device_address]
    let:
      ORIGIN: device.mem_base_addr_align / 8
    host:
      start: uint[ORIGIN] = i
    buffers:
      seen: ulong[1]
    steps:
      - call: part = clCreateSubBuffer(fixed, buffer_create_info = cl_buffer_region(origin = ORIGIN, size = 16))
      - run: locate(seen, part)
        expect: {seen: base + ORIGIN}

  - name: a buffer on SVM has its address
    rule: [CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, cl_ext_buffer_device_address]
    svm:
      shared: uint[8] = i
    buffers:
      seen: ulong[1]
    steps:
      - call: over = clCreateBufferWithProperties(properties = FIXED, flags = CL_MEM_USE_HOST_PTR, host_ptr = shared)
      - run: locate(seen, shared)
        expect: {seen: "over.device_address_ext[0]"}

  - name: an ordinary buffer has no address
    rule: [CL_MEM_DEVICE_ADDRESS_EXT, cl_ext_buffer_device_address]
    matrix:
      PROPERTIES: {no properties: NULL, declined: "[CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, CL_FALSE]"}
    steps:
      - call: plain = clCreateBufferWithProperties(properties = PROPERTIES, size = 32)
      - call: clGetMemObjectInfo(plain, CL_MEM_DEVICE_ADDRESS_EXT)
        error: CL_INVALID_OPERATION

  - name: a NULL kernel
    call: clSetKernelArgDevicePointerEXT(NULL, 0, base)
    error: CL_INVALID_KERNEL

  - name: no such argument
    steps:
      - call: advance = clCreateKernel(program, "advance")
      - call: clSetKernelArgDevicePointerEXT(advance, 2, base)
        error: CL_INVALID_ARG_INDEX
