description: A command buffer reports its queues, properties and state, and the device what it can record.
import: shared.yaml
rule: [clGetCommandBufferInfoKHR, cl_khr_command_buffer]
buffers:
  x: uint[8] = 0
setup:
  - call: recording = clCreateCommandBufferKHR()
cases:
  - name: the queues
    check: [recording.num_queues_khr == 1, "recording.queues_khr == [queue]"]

  - name: the context
    requires: from_revision(2)
    check: recording.context_khr == context

  - name: no properties
    check: len(recording.properties_array_khr) == 0 || recording.properties_array_khr == [0]

  - name: the properties as given
    matrix:
      FLAGS: {zero: 0, simultaneous: CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR}
    requires: FLAGS == 0 || offers_simultaneous_use()
    call: other = clCreateCommandBufferKHR(properties = [CL_COMMAND_BUFFER_FLAGS_KHR, FLAGS])
    check: other.properties_array_khr == [CL_COMMAND_BUFFER_FLAGS_KHR, FLAGS, 0]

  - name: the states
    rule: [CL_COMMAND_BUFFER_STATE_KHR, cl_khr_command_buffer]
    steps:
      - call: clCommandFillBufferKHR(recording, buffer = x, pattern = uint(1))
        check: recording.state_khr == CL_COMMAND_BUFFER_STATE_RECORDING_KHR
      - call: clFinalizeCommandBufferKHR(recording)
        check: recording.state_khr == CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR
      - do: replay(recording)
      - call: clFinish()
        check: recording.state_khr == CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR

  - name: the state while a replay waits
    rule: [CL_COMMAND_BUFFER_STATE_KHR, cl_khr_command_buffer]
    steps:
      - call: clCommandFillBufferKHR(recording, buffer = x, pattern = uint(1))
      - call: clFinalizeCommandBufferKHR(recording)
      - call: gate = clCreateUserEvent()
      - call: clEnqueueCommandBufferKHR(command_buffer = recording, event_wait_list = [gate])
        let: {state: recording.state_khr}
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        check: >-
          state == if(from_revision(8), CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR, CL_COMMAND_BUFFER_STATE_PENDING_KHR)

  - name: an unknown query
    call: clGetCommandBufferInfoKHR(recording, 0x7FFF)
    error: CL_INVALID_VALUE

  - name: too little room
    matrix: {QUERY: [NUM_QUEUES, QUEUES, REFERENCE_COUNT, STATE]}
    call: clGetCommandBufferInfoKHR(recording, CL_COMMAND_BUFFER_${QUERY}_KHR, param_value_size = 3)
    error: CL_INVALID_VALUE

  - name: profiling is among the supported properties of queues
    rule: [CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR, cl_khr_command_buffer]
    requires: from_revision(6)
    check: (device.command_buffer_supported_queue_properties_khr & CL_QUEUE_PROFILING_ENABLE) != 0
