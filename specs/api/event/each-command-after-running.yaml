description: >-
  A command waits for an event of another queue that is already submitted or running, with and without profiling. No
  user event holds anything back, since drivers take another path for those.
import: [lib/commands.yaml, lib/delays.yaml]
rule: [shared-opencl-objects, "${CALL}"]
matrix:
  PROPERTIES:
    plain: 0
    profiled: CL_QUEUE_PROFILING_ENABLE
    out-of-order: CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
    both: CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
requires: (device.queue_properties & PROPERTIES) == PROPERTIES
let:
  only_waits: '"${CALL}" == "clEnqueueMarkerWithWaitList" || "${CALL}" == "clEnqueueBarrierWithWaitList"'
setup:
  - call: tested = clCreateCommandQueue(properties = PROPERTIES)
  - call: side = clCreateCommandQueue()
  - do: prepare()
  - call: clFinish()
  - do: delay(side)
  - call: clFlush(side)
    wait: busy.command_execution_status <= CL_SUBMITTED

cases:
  - name: with an event
    where: only_waits || (PROPERTIES & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0
    steps:
      - call: ${BIND}${CALL}(${ARGUMENTS}, event_wait_list = busy, event = &last)
      - call: clWaitForEvents(event_list = [last])
        check: busy.command_execution_status == CL_COMPLETE
      - do: arrived(first)

  - name: without an event
    where: only_waits
    steps:
      - call: ${BIND}${CALL}(${ARGUMENTS}, event_wait_list = busy)
      - call: clFinish(tested)
        check: busy.command_execution_status == CL_COMPLETE
