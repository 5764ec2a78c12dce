description: >-
  A pending command keeps each of its memory objects alive, and its queue and events, after the application has
  released them. The memory objects go when it is over, or at once if it was refused.
import: lib/releasing.yaml
rule: clReleaseMemObject
timeout: 20s
setup:
  - call: tested = clCreateCommandQueue()
  - do: prepare()
procedures:
  run_held():
    - call: gate = clCreateUserEvent()
    - call: ${BIND}${CALL}(${ARGUMENTS}, event_wait_list = gate, event = &done)
    - call: clSetUserEventStatus(gate, CL_COMPLETE)
    - call: clFinish(tested)
    - do: arrived(first)

cases:
  - name: its origin
    where: from_object && not contains("${TO}", "view") && not contains("${CALL}", "WaitList")
    matrix: &lists
      LIST: {no-list: "", list: ", event_wait_list = busy"}
    steps:
      - do: delay(tested)
      - call: ${CALL}(${ARGUMENTS}${LIST})
      - do: give_up(origin)
      - do: resume()
      - do: settle()
      - when: '"${TO}" != "same"'
        do: arrived(first)

  - name: its target
    where: to_object
    matrix: *lists
    steps:
      - do: delay(tested)
      - call: ${CALL}(${ARGUMENTS}${LIST})
      - do: give_up(target)
      - do: resume()
      - do: settle()

  - name: its queue
    rule: clReleaseCommandQueue
    steps:
      - do: delay(tested)
      - call: ${BIND}${CALL}(${ARGUMENTS}, event = &done)
      - call: clReleaseCommandQueue(tested)
      - call: heir = clCreateCommandQueue()
      - do: resume()
      - call: clWaitForEvents(event_list = done)
        check: [done.command_execution_status == CL_COMPLETE, done.context == context]
      - do: arrived(first)

  - name: its events
    rule: clReleaseEvent
    steps:
      - call: gate = clCreateUserEvent()
      - call: side = clCreateCommandQueue()
      - call: clEnqueueMarkerWithWaitList(side, event_wait_list = gate, event = &awaited)
      - call: ${BIND}${CALL}(${ARGUMENTS}, event_wait_list = awaited, event = &done)
      - call: clEnqueueMarkerWithWaitList(tested, event = &last)
      - call: clReleaseEvent(awaited)
      - call: clReleaseEvent(done)
      - call: heir = clCreateUserEvent()
      - call: other_heir = clCreateUserEvent()
      - do: linger()
        check: last.command_execution_status > CL_RUNNING
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clReleaseEvent(gate)
      - call: clFlush(side)
      - call: clFinish(tested)
        check: [heir.command_execution_status == CL_SUBMITTED, other_heir.command_execution_status == CL_SUBMITTED]
      - do: arrived(first)

  - name: nothing once it is over
    where: &has_objects (from_object || to_object) && not contains("${CALL}", "WaitList")
    steps:
      - do: run_held()
      - call: clReleaseEvent(done)
      - call: clReleaseEvent(gate)
      - &release
        for: object in if(from_object && to_object, [origin, target], [if(from_object, origin, target)])
        steps:
          - call: clSetMemObjectDestructorCallback(object, &destroyed)
          - call: clFinish()
            check: destroyed.count == 0
          - call: clReleaseMemObject(object)
            wait: destroyed.count == 1

  - name: nothing for its event's sake
    where: '"${CALL}" == "clEnqueueCopyBuffer" || contains("${FROM} ${TO}", "buffer_view")'
    steps:
      - do: run_held()
      - *release

  - name: nothing if it is refused
    where: [*has_objects, not unmapping]
    steps:
      - call: ${CALL}(${ARGUMENTS}, num_events_in_wait_list = 1, event_wait_list = NULL)
        error: CL_INVALID_EVENT_WAIT_LIST
      - *release
