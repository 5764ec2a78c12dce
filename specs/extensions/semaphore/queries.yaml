description: A device offers binary semaphores, and each reports how it was made and whether it is signalled.
import: shared.yaml
rule: [clGetSemaphoreInfoKHR, cl_khr_semaphore]
procedures:
  make():
    - call: semaphore = clCreateSemaphoreWithPropertiesKHR(sema_props = BINARY)
cases:
  - name: the types
    rule: [CL_DEVICE_SEMAPHORE_TYPES_KHR, cl_khr_semaphore]
    check:
      - len(device.semaphore_types_khr) > 0
        && any(each == CL_SEMAPHORE_TYPE_BINARY_KHR for each in device.semaphore_types_khr)
      - len(platform.semaphore_types_khr) <= len(device.semaphore_types_khr)

  - name: how it was made
    do: make()
    check:
      - semaphore.context_khr == context
      - semaphore.type_khr == CL_SEMAPHORE_TYPE_BINARY_KHR
      - semaphore.properties_khr == concat(BINARY, [0])

  - name: its device
    requires: since("cl_khr_semaphore", 0, 9, 1)
    call: >-
      semaphore = clCreateSemaphoreWithPropertiesKHR(sema_props = concat(BINARY,
      [CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR, device, CL_SEMAPHORE_DEVICE_HANDLE_LIST_END_KHR, 0]))
    check: semaphore.device_handle_list_khr == [device]

  - name: the payload follows signals and waits
    steps:
      - do: make()
        check: semaphore.payload_khr == 0
      - do: signal(queue, [semaphore])
      - call: clFinish()
        check: semaphore.payload_khr == 1
      - call: clEnqueueWaitSemaphoresKHR(sema_objects = [semaphore])
      - call: clFinish()
        check: semaphore.payload_khr == 0

  - name: references are counted
    rule: [clRetainSemaphoreKHR, clReleaseSemaphoreKHR, cl_khr_semaphore]
    steps:
      - do: make()
        check: semaphore.reference_count_khr == 1
      - call: clRetainSemaphoreKHR(semaphore)
        check: semaphore.reference_count_khr == 2
      - call: clReleaseSemaphoreKHR(semaphore)
        check: semaphore.reference_count_khr == 1

  - name: an unknown query, or too little room
    steps:
      - do: make()
      - call: clGetSemaphoreInfoKHR(semaphore, 0x7FFF)
        error: CL_INVALID_VALUE
      - call: clGetSemaphoreInfoKHR(semaphore, CL_SEMAPHORE_CONTEXT_KHR, param_value_size = 3)
        error: CL_INVALID_VALUE
