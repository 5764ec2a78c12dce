description: >-
  What holds a reference to another object gives it back when it ends. A driver may do so late, and may keep the latest
  few, so the count is polled and must only not grow with the uses.
requires: opencl >= 1.2
timeout: 20s
source: |
  kernel void touch(global int *to) { *to = 1; }
  #ifdef __IMAGE_SUPPORT__
  kernel void peek(global int *to, read_only image2d_t picture, sampler_t how) {
    *to = read_imagei(picture, how, (int2)0).x;
  }
  #endif
buffers:
  data: int[64] = 0
let:
  TURNS: 32
procedures:
  watch(object):
    - let: {before: object.reference_count}
    - for: nth in 0..TURNS
      steps:
        - do: turn()
    - call: clFinish()
      wait: object.reference_count < before + TURNS / 4
  launch(kernel):
    - call: clEnqueueNDRangeKernel(queue, kernel, global_work_size = [1])
    - call: clFinish()
cases:
  - name: a buffer, after commands
    rule: CL_MEM_REFERENCE_COUNT
    procedures:
      turn():
        - call: clEnqueueFillBuffer(queue, data, int(2))
        - call: clEnqueueCopyBuffer(queue, data, data, 0, 128, 64)
        - call: clEnqueueReadBuffer(queue, data, ptr = &got)
        - call: mapped = clEnqueueMapBuffer(queue, data)
        - call: clEnqueueUnmapMemObject(queue, data, mapped)
        - call: clEnqueueMigrateMemObjects(mem_objects = [data])
        - call: clFinish()
    do: watch(data)
  - name: a buffer, after its sub-buffers
    rule: CL_MEM_REFERENCE_COUNT
    procedures:
      turn():
        - call: part = clCreateSubBuffer(data, 0, CL_BUFFER_CREATE_TYPE_REGION, cl_buffer_region(0, 4 + 4 * nth))
        - call: clEnqueueFillBuffer(queue, part, int(2))
        - call: clFinish()
        - call: clReleaseMemObject(part)
    do: watch(data)
  - name: a buffer, after its images
    rule: CL_MEM_REFERENCE_COUNT
    requires: device.image_support
    procedures:
      turn():
        - call: >-
            line = clCreateImage(context, 0, cl_image_format(CL_RGBA, CL_SIGNED_INT32),
            cl_image_desc(CL_MEM_OBJECT_IMAGE1D_BUFFER, 16, buffer = data))
        - call: clReleaseMemObject(line)
    do: watch(data)
  - name: after kernels
    rule: ${RULE}
    matrix:
      OBJECT, RULE: {buffer: [data, CL_MEM_REFERENCE_COUNT], program: [program, CL_PROGRAM_REFERENCE_COUNT]}
    procedures:
      turn():
        - call: touch = clCreateKernel(program, "touch")
        - call: clSetKernelArg(touch, 0, arg_value = data)
        - do: launch(touch)
        - call: clReleaseKernel(touch)
    do: watch(OBJECT)
  - name: after launches
    rule: ${RULE}
    matrix:
      OBJECT, RULE:
        kernel: [peek, CL_KERNEL_REFERENCE_COUNT]
        image: [picture, CL_MEM_REFERENCE_COUNT]
        sampler: [how, CL_SAMPLER_REFERENCE_COUNT]
    images:
      picture: int4[2][2] = 0 with CL_RGBA, CL_SIGNED_INT32
    setup:
      - call: peek = clCreateKernel(program, "peek")
      - call: how = clCreateSampler(context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST)
    procedures:
      turn():
        - call: clSetKernelArg(peek, 0, arg_value = data)
        - call: clSetKernelArg(peek, 1, arg_value = picture)
        - call: clSetKernelArg(peek, 2, arg_value = how)
        - do: launch(peek)
    do: watch(OBJECT)
  - name: after events
    rule: ${RULE}
    matrix:
      OBJECT, RULE: {queue: [own, CL_QUEUE_REFERENCE_COUNT], awaited: [first, CL_EVENT_REFERENCE_COUNT]}
    setup:
      - call: own = clCreateCommandQueue()
      - call: clEnqueueFillBuffer(own, data, int(1), event = &first)
    procedures:
      turn():
        - call: clEnqueueFillBuffer(own, data, int(2), event_wait_list = [first], event = &done)
        - call: clEnqueueMarkerWithWaitList(own, event_wait_list = [first, done])
        - call: clFinish(own)
        - call: clReleaseEvent(done)
    do: watch(OBJECT)
  - name: a context, after all that it made
    rule: CL_CONTEXT_REFERENCE_COUNT
    procedures:
      turn():
        - call: own = clCreateCommandQueue()
        - call: room = clCreateBuffer(size = 64)
        - call: gate = clCreateUserEvent()
        - call: unbuilt = clCreateProgramWithSource(strings = [source])
        - call: clSetUserEventStatus(gate, CL_COMPLETE)
        - call: clEnqueueFillBuffer(own, room, int(1), event_wait_list = [gate], event = &done)
        - call: clFinish(own)
        - when: device.image_support
          steps:
            - call: how = clCreateSampler(context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST)
            - call: clReleaseSampler(how)
        - call: clReleaseEvent(done)
        - call: clReleaseEvent(gate)
        - call: clReleaseProgram(unbuilt)
        - call: clReleaseMemObject(room)
        - call: clReleaseCommandQueue(own)
    do: watch(context)
