description: The functions of semaphores refuse bad arguments.
import: shared.yaml
cases:
  - name: creating
    rule: [clCreateSemaphoreWithPropertiesKHR, cl_khr_semaphore]
    matrix:
      OWNER, PROPERTIES, ERROR:
        a NULL context: [NULL, BINARY, CL_INVALID_CONTEXT]
        no properties: [context, NULL, CL_INVALID_VALUE]
        no type: [context, "[0]", CL_INVALID_VALUE]
        an unknown type: [context, "[CL_SEMAPHORE_TYPE_KHR, 0x7FFF]", CL_INVALID_PROPERTY]
        an unknown property: [context, "concat(BINARY, [0x7FFF, 1])", CL_INVALID_PROPERTY]
        a repeated property: [context, "concat(BINARY, BINARY)", CL_INVALID_PROPERTY]
    let:
      # The provisional text also gave CL_INVALID_VALUE for a bad property.
      ALSO: if(ERROR == CL_INVALID_PROPERTY && not since("cl_khr_semaphore", 1, 0, 0), CL_INVALID_VALUE, ERROR)
    call: refused = clCreateSemaphoreWithPropertiesKHR(OWNER, PROPERTIES)
    error: [ERROR, ALSO]
    check: refused == NULL

  - name: a NULL semaphore
    rule: ["${CALL}", cl_khr_semaphore]
    matrix: {CALL: [clRetainSemaphoreKHR, clReleaseSemaphoreKHR]}
    call: ${CALL}(NULL)
    error: CL_INVALID_SEMAPHORE_KHR

  - name: querying a NULL semaphore
    rule: [clGetSemaphoreInfoKHR, cl_khr_semaphore]
    call: clGetSemaphoreInfoKHR(NULL, CL_SEMAPHORE_TYPE_KHR)
    error: CL_INVALID_SEMAPHORE_KHR

  - name: enqueueing
    rule: ["clEnqueue${VERB}SemaphoresKHR", cl_khr_semaphore]
    matrix:
      VERB: [Signal, Wait]
      ARGUMENTS, ERROR:
        a NULL queue: ["NULL, 1, [semaphore]", CL_INVALID_COMMAND_QUEUE]
        no semaphores: ["queue, 0, [semaphore]", CL_INVALID_VALUE]
        a NULL semaphore: ["queue, 1, [NULL]", CL_INVALID_SEMAPHORE_KHR]
        a count without events: ["queue, 1, [semaphore], NULL, 1, NULL", CL_INVALID_EVENT_WAIT_LIST]
        events without a count: ["queue, 1, [semaphore], NULL, 0, [ready]", CL_INVALID_EVENT_WAIT_LIST]
        a NULL event: ["queue, 1, [semaphore], NULL, 1, [NULL]", CL_INVALID_EVENT_WAIT_LIST]
    setup: &prepared
      - call: semaphore = clCreateSemaphoreWithPropertiesKHR(sema_props = BINARY)
      # A wait that is wrongly accepted must still end.
      - when: '"${VERB}" == "Wait"'
        do: signal(queue, [semaphore])
      - call: clEnqueueMarkerWithWaitList(event = &ready)
      - call: clFinish()
    call: clEnqueue${VERB}SemaphoresKHR(${ARGUMENTS})
    error: ERROR

  - name: a queue of another context
    rule: ["clEnqueue${VERB}SemaphoresKHR", cl_khr_semaphore]
    matrix: {VERB: [Signal, Wait]}
    setup: *prepared
    steps:
      - let: {elsewhere: new_context(device)}
      - call: foreign = clCreateCommandQueue(elsewhere)
      - call: clEnqueue${VERB}SemaphoresKHR(foreign, 1, [semaphore])
        error: CL_INVALID_CONTEXT
