description: What a queue does after it waits for a semaphore sees all that came before the signal, each time anew.
import: shared.yaml
rule: [clEnqueueWaitSemaphoresKHR, clEnqueueSignalSemaphoresKHR, cl_khr_semaphore]
buffers:
  x: uint[N] = 0
  y: uint[N] = 0
setup:
  - call: semaphore = clCreateSemaphoreWithPropertiesKHR(sema_props = BINARY)
  - call: producer = clCreateCommandQueue()
cases:
  - name: the events of a signal and a wait
    steps:
      - call: clEnqueueSignalSemaphoresKHR(sema_objects = [semaphore], event = &signalled)
      - call: clEnqueueWaitSemaphoresKHR(sema_objects = [semaphore], event = &waited)
      - call: clFinish()
        check:
          - signalled.command_type == CL_COMMAND_SEMAPHORE_SIGNAL_KHR
          - waited.command_type == CL_COMMAND_SEMAPHORE_WAIT_KHR
          - signalled.command_queue == queue && waited.command_queue == queue
          - signalled.command_execution_status == CL_COMPLETE && waited.command_execution_status == CL_COMPLETE

  - name: across queues, again and again
    steps:
      - for: turn in 1..5
        steps:
          - do: fill_slowly(producer, x, turn)
          - do: signal(producer, [semaphore])
          - call: clEnqueueWaitSemaphoresKHR(sema_objects = [semaphore])
          - call: clEnqueueCopyBuffer(src_buffer = x, dst_buffer = y)
            expect: {y: turn}

  - name: a signal waits for its events
    steps:
      - call: signaller = clCreateCommandQueue()
      - do: fill_slowly(producer, x, 7)
      - call: clEnqueueMarkerWithWaitList(producer, event = &filled)
      - call: clFlush(producer)
      - call: clEnqueueSignalSemaphoresKHR(signaller, sema_objects = [semaphore], event_wait_list = [filled])
      - call: clFlush(signaller)
      - call: clEnqueueWaitSemaphoresKHR(sema_objects = [semaphore])
      - call: clEnqueueCopyBuffer(src_buffer = x, dst_buffer = y)
        expect: {y: 7}

  - name: a wait waits for its events too
    steps:
      - do: signal(producer, [semaphore])
      - do: fill_slowly(producer, x, 7)
      - call: clEnqueueMarkerWithWaitList(producer, event = &filled)
      - call: clFlush(producer)
      - call: clEnqueueWaitSemaphoresKHR(sema_objects = [semaphore], event_wait_list = [filled])
      - call: clEnqueueCopyBuffer(src_buffer = x, dst_buffer = y)
        expect: {y: 7}

  - name: a wait for two needs both
    matrix:
      LIST: {late first: "[semaphore, early]", late last: "[early, semaphore]"}
    steps:
      - call: early = clCreateSemaphoreWithPropertiesKHR(sema_props = BINARY)
      - do: signal(producer, [early])
      - do: fill_slowly(producer, x, 7)
      - do: signal(producer, [semaphore])
      - call: clEnqueueWaitSemaphoresKHR(sema_objects = LIST)
      - call: clEnqueueCopyBuffer(src_buffer = x, dst_buffer = y)
        expect: {y: 7}

  - name: a signal of two sets both
    steps:
      - call: second = clCreateSemaphoreWithPropertiesKHR(sema_props = BINARY)
      - do: fill_slowly(producer, x, 7)
      - do: signal(producer, [semaphore, second])
      - call: clEnqueueWaitSemaphoresKHR(sema_objects = [second])
      - call: clEnqueueCopyBuffer(src_buffer = x, dst_buffer = y)
      - call: clEnqueueWaitSemaphoresKHR(sema_objects = [semaphore])
        expect: {y: 7}

  - name: an out-of-order queue orders by the wait's event
    requires: (device.queue_properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0
    steps:
      - call: loose = clCreateCommandQueue(properties = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
      - do: fill_slowly(producer, x, 7)
      - do: signal(producer, [semaphore])
      - call: clEnqueueWaitSemaphoresKHR(loose, sema_objects = [semaphore], event = &waited)
      - call: clEnqueueCopyBuffer(loose, x, y, event_wait_list = [waited])
      - call: clFinish(loose)
        expect: {y: 7}

  - name: enqueued commands outlive the last reference
    rule: [clReleaseSemaphoreKHR, cl_khr_semaphore]
    steps:
      - do: fill_slowly(producer, x, 7)
      - do: signal(producer, [semaphore])
      - call: clEnqueueWaitSemaphoresKHR(sema_objects = [semaphore])
      - call: clReleaseSemaphoreKHR(semaphore)
      - call: clEnqueueCopyBuffer(src_buffer = x, dst_buffer = y)
        expect: {y: 7}
