library: true
description: What the specs of mutable dispatch share. Each names the recorded launch that it changes `launch`.
import: ../command-buffer/shared.yaml
requires:
  - has("cl_khr_command_buffer_mutable_dispatch")
  # Earlier versions take their updates as a linked list.
  - since("cl_khr_command_buffer_mutable_dispatch", 0, 9, 2)
let:
  MUTABLE: "[CL_COMMAND_BUFFER_FLAGS_KHR, CL_COMMAND_BUFFER_MUTABLE_KHR]"
  DISPATCH: CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR
  OFFSET: CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR
  GLOBAL: CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR
  LOCAL: CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR
  ARGUMENTS: CL_MUTABLE_DISPATCH_ARGUMENTS_KHR
functions:
  can_change(fields): (device.mutable_dispatch_capabilities_khr & fields) == fields
  new_range(command, dimensions, start, items, group): >-
    cl_mutable_dispatch_config_khr(command = command, work_dim = dimensions, global_work_offset = start,
    global_work_size = items, local_work_size = group)
  new_arguments(command, list): >-
    cl_mutable_dispatch_config_khr(command = command, work_dim = 1, num_args = len(list), arg_list = list)
  value_at(index, size, value): cl_mutable_dispatch_arg_khr(index, size, value)
  object_at(index, object): cl_mutable_dispatch_arg_khr(index, sizeof(size_t), [object])
procedures:
  # Binds `recording` and `launch`.
  record(function, items, group):
    - call: recording = clCreateCommandBufferKHR(properties = MUTABLE)
    - call: >-
        clCommandNDRangeKernelKHR(recording, kernel = function, global_work_size = items, local_work_size = group,
        mutable_handle = &launch)
    - call: clFinalizeCommandBufferKHR(recording)
  update(config):
    - call: clUpdateMutableCommandsKHR(recording, config_types = [DISPATCH], configs = [config])
  update_and_replay(config):
    - do: update(config)
    - do: replay(recording)
