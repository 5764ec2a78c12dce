description: >-
  A refused command has no event, so the driver must not use what the place for one held. Nor does the command stay in
  its queue, to wait there for its list.
import: lib/commands.yaml
rule: ${CALL}
steps:
  - call: tested = clCreateCommandQueue()
  - do: prepare()
  - call: gate = clCreateUserEvent()
  - call: ${CALL}(${ARGUMENTS}, num_events_in_wait_list = 1, event_wait_list = NULL, event = &never)
    error: CL_INVALID_EVENT_WAIT_LIST
  - call: ${CALL}(${ARGUMENTS}, num_events_in_wait_list = 0, event_wait_list = [gate], event = &never)
    error: CL_INVALID_EVENT_WAIT_LIST
  - call: ${BIND}${CALL}(${ARGUMENTS}, event = &done)
  - call: clWaitForEvents(event_list = [done])
  - do: arrived(first)
  - call: clSetUserEventStatus(gate, CL_COMPLETE)
