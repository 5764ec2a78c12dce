library: true
description: >-
  A driver may run short of memory before a large limit is reached. If it says so, the case is skipped. If it accepts
  the work, the result must be right. A small launch within what the kernel and the device report has no such excuse.
let:
  SHORTAGES: "[CL_SUCCESS, CL_OUT_OF_RESOURCES, CL_OUT_OF_HOST_MEMORY, CL_MEM_OBJECT_ALLOCATION_FAILURE]"
  POINTER_SIZE: device.address_bits / 8
  MOST_ARGUMENTS: if(device.max_parameter_size <= 1024, 128, 255)
  MOST_OBJECTS: min(MOST_ARGUMENTS, device.max_parameter_size / POINTER_SIZE)
host:
  # Only a command that was accepted puts its event here.
  receipt: pointer[1] = NULL
  one_byte: uchar[1] = 0
functions:
  each(count, before, after): join([join([before, n, after], "") for n in 0..count], "")
procedures:
  require_acceptance():
    - let: {had_resources: "result(receipt)[0] != NULL"}
    - requires: had_resources
      call: clReleaseEvent(event = result(receipt)[0])
    - write: {receipt: NULL}
      call: clFinish()
  allocate(flags, size):
    - call: huge = clCreateBuffer(context, flags, size, errcode_ret = &status)
      error: SHORTAGES
    - requires: status == CL_SUCCESS
      call: clEnqueueWriteBuffer(queue, huge, size = 1, ptr = one_byte, event = receipt)
      error: SHORTAGES
    - do: require_acceptance()
  # A huge buffer is cheap on a processor that pays only for the pages it touches, or on a device with plenty to spare.
  require_cheap(size):
    - when: size > 256 << 20 && device.type != CL_DEVICE_TYPE_CPU
      requires: device.global_mem_size >= max(16 << 30, 3 * size)
    - when: size > 256 << 20 && device.type == CL_DEVICE_TYPE_CPU
      steps:
        - let: {before: process.memory}
        - do: allocate(CL_MEM_READ_WRITE, 128 << 20)
          let: {is_lazy: process.memory - before < 64 << 20}
        - requires: is_lazy
          call: clReleaseMemObject(huge)
  launch(kernel, range, group):
    - call: clEnqueueNDRangeKernel(queue, kernel, global_work_size = range, local_work_size = group)
    - call: clFinish()
  launch_if_there_is_room(kernel, range, group):
    - call: clEnqueueNDRangeKernel(queue, kernel, global_work_size = range, local_work_size = group, event = receipt)
      error: SHORTAGES
    - do: require_acceptance()
