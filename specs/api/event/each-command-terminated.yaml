description: >-
  A command is terminated when a user event in its list fails. What calls then return is the driver's choice, but the
  command must not be reported as complete or have its effect.
import: lib/commands.yaml
rule: [clSetUserEventStatus, event-info-table]
timeout: 20s
# A terminated command costs its context, so the default run has one command of each family.
tags: >-
  ${if("${CALL}" == "clEnqueueReadBuffer" || "${CALL}" == "clEnqueueCopyBuffer" || "${CALL}" == "clEnqueueMapBuffer"
  || "${CALL}" == "clEnqueueWriteImage" || "${CALL}" == "clEnqueueSVMMemcpy"
  || "${CALL}" == "clEnqueueMarkerWithWaitList", "quick", "slow")}
# Each place for an answer starts with a right one, which a refused call leaves there.
host:
  status: int[1] = -1
steps:
  - call: tested = clCreateCommandQueue()
  - do: prepare()
  - call: gate = clCreateUserEvent()
  - call: ${CALL}(${ARGUMENTS}, event_wait_list = gate, event = &ended)
  - call: clSetUserEventStatus(gate, -5)
  - call: clWaitForEvents(event_list = ended)
    error: any
  - call: clGetEventInfo(ended, CL_EVENT_COMMAND_EXECUTION_STATUS, 4, status)
    error: any
  - when: '"${TO}" == "host" || to_object && not unmapping'
    steps:
      - write: {fetched: blank}
      - when: '"${TO}" == "buffer"'
        call: clEnqueueReadBuffer(queue, target, ptr = fetched)
        error: any
      - when: '"${TO}" == "image"'
        call: clEnqueueReadImage(queue, target, ptr = fetched)
        error: any
      - expect: {fetched: blank, received: blank}
  - check: result(status)[0] < 0
