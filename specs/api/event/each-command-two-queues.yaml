description: Events order a command against those of other queues, whichever side of it they are on.
import: [lib/commands.yaml, lib/delays.yaml]
rule: [shared-opencl-objects, "${CALL}"]
matrix:
  PROPERTIES: {in-order: 0, out-of-order: CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}
requires: (device.queue_properties & PROPERTIES) == PROPERTIES
setup:
  - call: tested = clCreateCommandQueue(properties = PROPERTIES)
  - call: side = clCreateCommandQueue()
  - do: prepare()
  - call: gate = clCreateUserEvent()
procedures:
  # A queue must be flushed before another may count on its events.
  open(producer, consumer):
    - do: linger()
      check: last.command_execution_status > CL_RUNNING
    - call: clSetUserEventStatus(gate, CL_COMPLETE)
    - call: clFlush(producer)
    - call: clFinish(consumer)

cases:
  - name: it waits for another queue
    steps:
      - call: clEnqueueBarrierWithWaitList(side, event_wait_list = gate)
      - when: from_device
        do: send("${FROM}", side, origin, second)
      - when: to_device && not unmapping
        do: send("${TO}", side, target, blank)
      - call: clEnqueueMarkerWithWaitList(side, event = &written)
      - call: ${BIND}${CALL}(${ARGUMENTS}, event_wait_list = written, event = &last)
      - do: open(side, tested)
      - do: arrived(if(from_device, second, first))

  - name: another queue waits for it
    steps:
      - call: ${BIND}${CALL}(${ARGUMENTS}, event_wait_list = gate, event = &done)
      - call: clEnqueueBarrierWithWaitList(side, event_wait_list = done, event = &last)
      - do: open(tested, side)
        check: done.command_execution_status == CL_COMPLETE
      - do: arrived(first)
