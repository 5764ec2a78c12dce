library: true
description: What the specs of command buffers share. Each names the command buffer that it tests `recording`.
import: ../versions.yaml
requires:
  - has("cl_khr_command_buffer")
  - device.command_buffer_required_queue_properties_khr == 0
source: |
  // Two calls with different steps do not commute, so the result shows their order and their number.
  kernel void advance(global uint *data, uint step) { data[get_global_id(0)] = 3 * data[get_global_id(0)] + step; }
let:
  OUT_OF_ORDER: CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
  SIMULTANEOUS: "[CL_COMMAND_BUFFER_FLAGS_KHR, CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR]"
functions:
  from_revision(patch): since("cl_khr_command_buffer", 0, 9, patch)
  capable(bit): (device.command_buffer_capabilities_khr & bit) != 0
  # Version 0.9.8 moved the flag to the extension for mutable dispatch.
  offers_simultaneous_use(): >-
    capable(CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR)
    && (not from_revision(8) || has("cl_khr_command_buffer_mutable_dispatch"))
  # Version 0.9.6 replaced the capability with a query.
  offers_out_of_order(): >-
    (device.queue_properties & OUT_OF_ORDER) != 0
    && if(from_revision(6), (device.command_buffer_supported_queue_properties_khr & OUT_OF_ORDER) != 0,
    capable(CL_COMMAND_BUFFER_CAPABILITY_OUT_OF_ORDER_KHR))
  advanced(value, step): uint(3 * value + step)
procedures:
  # Binds `advance`.
  make_advance(data, step):
    - call: advance = clCreateKernel(program, "advance")
    - call: clSetKernelArg(advance, 0, arg_value = data)
    - call: clSetKernelArg(advance, 1, arg_value = uint(step))
  replay(commands):
    # On some drivers a blocking write is still under way, which a replay on another queue would overtake.
    - call: clFinish()
    # A loop of one turn keeps the event's name to itself.
    - for: single in 0..1
      steps:
        - call: clEnqueueCommandBufferKHR(command_buffer = commands, event = &replayed)
        - call: clWaitForEvents(event_list = [replayed])
        - call: clReleaseEvent(replayed)
  finalize_and_replay(commands):
    - call: clFinalizeCommandBufferKHR(commands)
    - do: replay(commands)
