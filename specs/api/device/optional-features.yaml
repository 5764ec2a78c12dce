description: >-
  In OpenCL 3.0 the limits of an optional feature reach their minimums where it is present and are zero where it is not,
  and the compiler's feature macros agree with the device.
requires: opencl >= 3.0
let:
  features: device.opencl_c_features
  device_queues: device.max_on_device_queues > 0
cases:
  - name: the feature macro
    rule: [CL_DEVICE_OPENCL_C_FEATURES, opencl-3.0-backwards-compatibility]
    requires: device.compiler_available
    matrix:
      FEATURE, PRESENT:
        images: [images, device.image_support]
        read_write_images: [read_write_images, device.max_read_write_image_args > 0]
        3d_image_writes: [3d_image_writes, 'contains(device.extensions, "cl_khr_3d_image_writes")']
        fp64: [fp64, device.double_fp_config != 0]
        pipes: [pipes, device.pipe_support]
        device_enqueue: [device_enqueue, device_queues]
        generic_address_space: [generic_address_space, device.generic_address_space_support]
        program_scope_global_variables: [program_scope_global_variables, device.max_global_variable_size > 0]
        subgroups: [subgroups, device.max_num_sub_groups > 0]
        work_group_collective_functions:
          [work_group_collective_functions, device.work_group_collective_functions_support]
        atomic_order_acq_rel:
          [atomic_order_acq_rel, (device.atomic_memory_capabilities & CL_DEVICE_ATOMIC_ORDER_ACQ_REL) != 0]
        atomic_order_seq_cst:
          [atomic_order_seq_cst, (device.atomic_memory_capabilities & CL_DEVICE_ATOMIC_ORDER_SEQ_CST) != 0]
        atomic_scope_device:
          [atomic_scope_device, (device.atomic_memory_capabilities & CL_DEVICE_ATOMIC_SCOPE_DEVICE) != 0]
        atomic_scope_all_devices:
          [atomic_scope_all_devices, (device.atomic_memory_capabilities & CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES) != 0]
    check: (len(features) > 0 && any(each.name == "__opencl_c_${FEATURE}" for each in features)) == PRESENT

  - name: a limit
    rule: [device-queries-table, opencl-3.0-backwards-compatibility]
    matrix:
      LIMIT, PRESENT, LEAST:
        max_pipe_args: [max_pipe_args, device.pipe_support, 16]
        pipe_max_active_reservations: [pipe_max_active_reservations, device.pipe_support, 1]
        pipe_max_packet_size: [pipe_max_packet_size, device.pipe_support, 1024]
        queue_on_device_preferred_size: [queue_on_device_preferred_size, device_queues, 16384]
        queue_on_device_max_size:
          [queue_on_device_max_size, device_queues, 'if(device.profile == "FULL_PROFILE", 262144, 65536)']
        max_on_device_events: [max_on_device_events, device_queues, 1024]
        max_global_variable_size: [max_global_variable_size, device.max_global_variable_size > 0, 65536]
        global_variable_preferred_total_size:
          [global_variable_preferred_total_size, device.max_global_variable_size > 0, 0]
        max_read_write_image_args:
          [max_read_write_image_args, device.max_read_write_image_args > 0,
           'if(device.profile == "FULL_PROFILE", 64, 8)']
    check: if(PRESENT, device.${LIMIT} >= LEAST, device.${LIMIT} == 0)

  - name: device queues are also a capability
    rule: CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES
    check: ((device.device_enqueue_capabilities & CL_DEVICE_QUEUE_SUPPORTED) != 0) == device_queues

  - name: device queues run out of order and can be profiled
    rule: CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES
    let:
      required: CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE
    check: (device.queue_on_device_properties & required) == if(device_queues, required, 0)

  - name: the alignments of images from buffers are powers of two
    rule: [CL_DEVICE_IMAGE_PITCH_ALIGNMENT, CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT]
    matrix:
      LIMIT: {pitch: image_pitch_alignment, base: image_base_address_alignment}
    check: popcount(uint(device.${LIMIT})) == if(has("cl_khr_image2d_from_buffer"), 1, 0)

  - name: double precision is also an extension
    rule: CL_DEVICE_EXTENSIONS
    check: (device.double_fp_config != 0) == contains(device.extensions, "cl_khr_fp64")

  - name: pipes and device queues need the generic address space
    rule: [CL_DEVICE_PIPE_SUPPORT, CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES]
    check: device.generic_address_space_support || not (device.pipe_support || device_queues)

  - name: cl_khr_subgroups promises independent progress
    rule: CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS
    requires: has("cl_khr_subgroups")
    check: device.sub_group_independent_forward_progress

  - name: without sub-groups there is no independent progress
    rule: CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS
    requires: device.max_num_sub_groups == 0
    check: not device.sub_group_independent_forward_progress

  - name: a strong atomic order or scope brings the weaker one
    rule: [CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, CL_DEVICE_ATOMIC_FENCE_CAPABILITIES]
    matrix:
      QUERY: {atomics: atomic_memory_capabilities, fences: atomic_fence_capabilities}
    let:
      offered: device.${QUERY}
    check:
      - (offered & CL_DEVICE_ATOMIC_ORDER_SEQ_CST) == 0 || (offered & CL_DEVICE_ATOMIC_ORDER_ACQ_REL) != 0
      - (offered & CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES) == 0 || (offered & CL_DEVICE_ATOMIC_SCOPE_DEVICE) != 0
