description: >-
  A command that waits for a user event keeps its memory objects alive. Applications count on that, though the
  specification leaves it undefined to release anything but events before the user event is set.
import: lib/releasing.yaml
rule: [clReleaseMemObject, clSetUserEventStatus]
tags: [advisory]
timeout: 20s
matrix:
  SIDE: {origin: origin, target: target}
where: >-
  if("${SIDE}" == "target", to_object,
  from_object && not contains("${TO}", "view") && not contains("${CALL}", "WaitList"))
steps:
  - call: tested = clCreateCommandQueue()
  - do: prepare()
  - call: busy = clCreateUserEvent()
  - call: ${CALL}(${ARGUMENTS}, event_wait_list = busy)
  - do: give_up(${SIDE})
  - call: clSetUserEventStatus(busy, CL_COMPLETE)
  - do: settle()
