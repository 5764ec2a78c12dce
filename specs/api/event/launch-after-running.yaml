description: A launch waits for an event of another queue that is already submitted or running.
import: lib/delays.yaml
rule: [shared-opencl-objects, clEnqueueNDRangeKernel]
matrix:
  PROPERTIES: {plain: 0, profiled: CL_QUEUE_PROFILING_ENABLE}
requires: opencl >= 1.2
timeout: 30s
source: |
  kernel void touch(global int *to) { *to += 1; }
buffers:
  data: int[1] = 5
steps:
  - call: tested = clCreateCommandQueue(properties = PROPERTIES)
  - call: side = clCreateCommandQueue()
  # A first launch may compile for longer than the delay lasts.
  - call: touch = clCreateKernel(program, "touch")
  - run: touch(data)
  - do: delay(side)
  - call: clFlush(side)
    wait: busy.command_execution_status <= CL_SUBMITTED
  - call: clEnqueueNDRangeKernel(tested, touch, global_work_size = [1], event_wait_list = busy, event = &last)
  - call: clWaitForEvents(event_list = [last])
    check: busy.command_execution_status == CL_COMPLETE
    expect: {data: 7}
