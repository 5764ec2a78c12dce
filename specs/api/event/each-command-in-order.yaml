description: >-
  A command follows the earlier ones of its queue and goes before the later ones, also when it has no event or list
  that would keep a driver from taking a short cut. In an out-of-order queue, barriers and events make that order.
import: [lib/commands.yaml, lib/delays.yaml]
rule: [_out_of_order_execution_of_kernels_and_memory_object_commands, "${CALL}"]
matrix:
  PROPERTIES: {in-order: 0, barriers: CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}
requires: (device.queue_properties & PROPERTIES) == PROPERTIES
setup:
  - call: tested = clCreateCommandQueue(properties = PROPERTIES)
  - do: prepare()
  - call: gate = clCreateUserEvent()
procedures:
  then():
    - when: PROPERTIES != 0
      call: clEnqueueBarrierWithWaitList(tested)
  open():
    - do: linger()
    - call: clSetUserEventStatus(gate, CL_COMPLETE)
    - call: clFinish(tested)

cases:
  - name: after earlier writes
    steps:
      - call: clEnqueueBarrierWithWaitList(tested, event_wait_list = gate)
      - when: from_device
        do: send("${FROM}", tested, origin, second)
      - when: to_device && not unmapping
        do: send("${TO}", tested, target, blank)
      - do: then()
      - call: ${BIND}${CALL}(${ARGUMENTS})
      - do: open()
      - do: arrived(if(from_device, second, first))

  - name: before a write to its origin
    where: from_device && (to_device || "${TO}" == "host")
    steps:
      - call: ${CALL}(${ARGUMENTS}, event_wait_list = gate)
      - do: then()
      - do: send("${FROM}", tested, origin, second)
      - do: open()
      - do: arrived(first)

  - name: before a write to its target
    where: to_device
    steps:
      - call: ${CALL}(${ARGUMENTS}, event_wait_list = gate)
      - do: then()
      - do: send("${TO}", tested, target, second)
      - do: open()
      - do: arrived(second)

  - name: its event follows an earlier command
    steps:
      - call: clEnqueueMarkerWithWaitList(tested, event_wait_list = gate)
      - do: then()
      - call: ${BIND}${CALL}(${ARGUMENTS}, event = &done)
      - do: linger()
        check: done.command_execution_status > CL_RUNNING
      - do: open()
        check: done.command_execution_status == CL_COMPLETE

  - name: a marker waits for it
    steps:
      - call: ${BIND}${CALL}(${ARGUMENTS}, event_wait_list = gate)
      - call: clEnqueueMarkerWithWaitList(tested, event = &last)
      - do: linger()
        check: last.command_execution_status > CL_RUNNING
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clWaitForEvents(event_list = last)
      - do: arrived(first)
