description: A command that is enqueued again, with the very same arguments, works as it did the first time.
import: lib/commands.yaml
rule: ${CALL}
setup:
  - call: tested = clCreateCommandQueue()
  - do: prepare()

cases:
  - name: with other data
    steps:
      - for: turn in 0..4
        carry: [origin, target]
        steps:
          - call: ${BIND}${CALL}(${ARGUMENTS})
          - call: clFinish(tested)
          - do: arrived([first, second][turn % 2])
          - when: turn < 3
            do: reload([second, first][turn % 2])

  - name: after its target was overwritten
    where: to_device && not unmapping
    steps:
      - for: turn in 0..3
        steps:
          - call: ${CALL}(${ARGUMENTS})
          - call: clFinish(tested)
          - do: arrived(first)
          - do: send("${TO}", tested, target, blank)

  - name: with an event of its own each time
    steps:
      - call: ${BIND}${CALL}(${ARGUMENTS}, event = &earlier)
      - call: clWaitForEvents(event_list = earlier)
      - do: arrived(first)
      - do: reload(second)
      - call: gate = clCreateUserEvent()
      - call: ${BIND}${CALL}(${ARGUMENTS}, event_wait_list = [earlier, gate, earlier], event = &later)
        check:
          - later != earlier
          - later.command_type == earlier.command_type
          - later.command_execution_status > CL_RUNNING
          - earlier.command_execution_status == CL_COMPLETE
          - later.command_queue == tested
          - later.context == context
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clWaitForEvents(event_list = [later, earlier, later])
      - do: arrived(second)

  - name: on another queue
    steps:
      - call: ${BIND}${CALL}(${ARGUMENTS})
      - call: clFinish(tested)
      - do: arrived(first)
      - do: reload(second)
      - call: tested = clCreateCommandQueue()
      - call: ${BIND}${CALL}(${ARGUMENTS}, event = &done)
        check: done.command_queue == tested
      - call: clFinish(tested)
      - do: arrived(second)

  - name: after it was refused
    steps:
      - call: ${CALL}(${ARGUMENTS}, num_events_in_wait_list = 1, event_wait_list = NULL)
        error: CL_INVALID_EVENT_WAIT_LIST
      - call: clFinish(tested)
      - when: '"${TO}" == "host" || to_device && not unmapping'
        do: arrived(blank)
      - call: ${BIND}${CALL}(${ARGUMENTS})
      - call: clFinish(tested)
      - do: arrived(first)
