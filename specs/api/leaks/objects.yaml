description: >-
  Releasing an event, a sampler, a kernel, a queue, a program or a context gives its memory back. For the small ones,
  only a loss of kilobytes shows, since clt itself keeps a little for each object.
import: rounds.yaml
requires: opencl >= 1.2
source: |
  kernel void touch(global uchar *to) { *to = 1; }
let:
  TURNS: 1024
  SIZE: 8192
  # 32 of these make a source of a megabyte, which a program must keep as long as it lives.
  PADDING: join([join(["// ", join(["padding " for m in 0..127], ""), "\n"], "") for n in 0..32], "")
buffers:
  kept: uchar[64] = 0
cases:
  - name: user events
    rule: clReleaseEvent
    procedures:
      turn():
        - call: made = clCreateUserEvent()
        - call: clSetUserEventStatus(made, CL_COMPLETE)
        - call: clReleaseEvent(made)
  - name: events of commands
    rule: clReleaseEvent
    procedures:
      turn():
        - call: clEnqueueFillBuffer(queue, kept, int(1), event = &made)
        - call: clWaitForEvents(event_list = [made])
        - call: clReleaseEvent(made)
  - name: samplers
    rule: clReleaseSampler
    requires: device.image_support
    procedures:
      turn():
        - call: made = clCreateSampler(context, CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_NEAREST)
        - call: clReleaseSampler(made)
  - name: kernels
    rule: clReleaseKernel
    procedures:
      turn():
        - call: made = clCreateKernel(program, "touch")
        - call: clSetKernelArg(made, 0, arg_value = kept)
        - call: clEnqueueNDRangeKernel(queue, made, global_work_size = [1])
        - call: clFinish()
        - call: clReleaseKernel(made)
  - name: queues
    rule: clReleaseCommandQueue
    let: {TURNS: 128, SIZE: 65536}
    procedures:
      turn():
        - call: made = clCreateCommandQueue()
        - call: clEnqueueFillBuffer(made, kept, int(1))
        - call: clFinish(made)
        - call: clReleaseCommandQueue(made)
  - name: programs
    rule: clReleaseProgram
    let: {TURNS: 32, SIZE: 1 << 20}
    procedures:
      turn():
        - call: made = clCreateProgramWithSource(strings = [PADDING for n in 0..32])
        - call: clReleaseProgram(made)
  - name: built programs
    rule: clReleaseProgram
    tags: [slow]
    timeout: 5m
    requires: device.compiler_available
    let: {TURNS: 16, SIZE: 1 << 20}
    procedures:
      turn():
        - call: made = clCreateProgramWithSource(strings = concat([PADDING for n in 0..32], [source]))
        - call: clBuildProgram(made)
        - call: touch = clCreateKernel(made, "touch")
        - call: clReleaseProgram(made)
        - call: clReleaseKernel(touch)
  - name: contexts
    rule: clReleaseContext
    tags: [slow]
    # Contexts are dear, so there are few, each with much in it.
    let: {TURNS: 2, SIZE: "min(32 << 20, device.max_mem_alloc_size / 4)"}
    procedures:
      turn():
        - call: made = clCreateContext()
        - call: own = clCreateCommandQueue(made, device)
        - call: room = clCreateBuffer(made, CL_MEM_ALLOC_HOST_PTR, SIZE)
        - call: clEnqueueFillBuffer(own, room, int16(1))
        - call: clFinish(own)
        - call: clReleaseMemObject(room)
        - call: clReleaseCommandQueue(own)
        - call: clReleaseContext(made)
