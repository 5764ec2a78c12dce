description: A device's limits reach the minimums of its version and profile. Custom devices have none.
rule: [device-queries-table, embedded-device-queries-table]
requires: device.type != CL_DEVICE_TYPE_CUSTOM
let:
  is_full: device.profile == "FULL_PROFILE"
  KiB: 1024
  MiB: 1024 * KiB
cases:
  - name: every device
    matrix:
      LIMIT, FULL, EMBEDDED:
        max_compute_units: [max_compute_units, 1, 1]
        max_work_item_dimensions: [max_work_item_dimensions, 3, 3]
        max_work_group_size: [max_work_group_size, 1, 1]
        max_constant_args: [max_constant_args, 8, 4]
        max_constant_buffer_size: [max_constant_buffer_size, 64 * KiB, KiB]
        max_parameter_size: [max_parameter_size, 'if(opencl >= 1.1, 1024, 256)', 256]
        local_mem_size: [local_mem_size, 'if(opencl >= 1.1, 32, 16) * KiB', KiB]
        mem_base_addr_align: [mem_base_addr_align, 8 * sizeof(long16), 8 * sizeof(int16)]
        min_data_type_align_size: [min_data_type_align_size, sizeof(long16), sizeof(int16)]
        printf_buffer_size: [printf_buffer_size, MiB, KiB]
        preferred_work_group_size_multiple: [preferred_work_group_size_multiple, 1, 1]
    check: device.${LIMIT} >= if(is_full, FULL, EMBEDDED)

  - name: with images
    requires: device.image_support
    matrix:
      LIMIT, FULL, EMBEDDED:
        max_read_image_args: [max_read_image_args, 128, 8]
        max_write_image_args: [max_write_image_args, 'if(opencl >= 2.0, 64, 8)', 1]
        max_samplers: [max_samplers, 16, 8]
        image2d_max_width: [image2d_max_width, 'if(opencl >= 2.0, 16384, 8192)', 2048]
        image2d_max_height: [image2d_max_height, 'if(opencl >= 2.0, 16384, 8192)', 2048]
        image3d_max_width: [image3d_max_width, 2048, 0]
        image3d_max_height: [image3d_max_height, 2048, 0]
        image3d_max_depth: [image3d_max_depth, 2048, 0]
        image_max_buffer_size: [image_max_buffer_size, 65536, 2048]
        image_max_array_size: [image_max_array_size, 2048, 256]
    check: device.${LIMIT} >= if(is_full, FULL, EMBEDDED)

  - name: the largest allocation
    rule: [CL_DEVICE_MAX_MEM_ALLOC_SIZE, embedded-device-queries-table]
    check:
      - device.max_mem_alloc_size >= if(is_full, max(min(1024 * MiB, device.global_mem_size / 4), 32 * MiB), MiB)
      - device.max_mem_alloc_size <= device.global_mem_size

  - name: each dimension of a work-group
    rule: CL_DEVICE_MAX_WORK_ITEM_SIZES
    check:
      - len(device.max_work_item_sizes) == device.max_work_item_dimensions
      - min(device.max_work_item_sizes) >= 1

  - name: a capability
    matrix:
      QUERY, REQUIRED:
        execution: [execution_capabilities, CL_EXEC_KERNEL]
        queues: [queue_properties, CL_QUEUE_PROFILING_ENABLE]
        single precision: [single_fp_config, 'if(is_full, CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN, 0)']
        atomics: [atomic_memory_capabilities, CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP]
        fences:
          [atomic_fence_capabilities, CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_ORDER_ACQ_REL |
           CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP]
    check: (device.${QUERY} & REQUIRED) == REQUIRED

  - name: double precision
    rule: CL_DEVICE_DOUBLE_FP_CONFIG
    requires: has(double)
    let:
      always: CL_FP_FMA | CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN | CL_FP_DENORM
      required: always | if(opencl < 2.0, CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF, 0)
    check: (device.double_fp_config & required) == required

  - name: half precision
    rule: CL_DEVICE_HALF_FP_CONFIG
    requires: has(half)
    check: (device.half_fp_config & (CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_NEAREST)) != 0

  - name: the full profile has a compiler and a linker
    rule: [CL_DEVICE_COMPILER_AVAILABLE, CL_DEVICE_LINKER_AVAILABLE]
    requires: is_full
    check:
      - device.compiler_available
      - opencl < 1.2 || device.linker_available

  - name: the extensions that became core
    rule: CL_DEVICE_EXTENSIONS
    matrix:
      SINCE, EXTENSION:
        cl_khr_byte_addressable_store: [1.1, cl_khr_byte_addressable_store]
        cl_khr_global_int32_base_atomics: [1.1, cl_khr_global_int32_base_atomics]
        cl_khr_global_int32_extended_atomics: [1.1, cl_khr_global_int32_extended_atomics]
        cl_khr_local_int32_base_atomics: [1.1, cl_khr_local_int32_base_atomics]
        cl_khr_local_int32_extended_atomics: [1.1, cl_khr_local_int32_extended_atomics]
        cl_khr_device_uuid: [3.1, cl_khr_device_uuid]
        cl_khr_extended_bit_ops: [3.1, cl_khr_extended_bit_ops]
        cl_khr_integer_dot_product: [3.1, cl_khr_integer_dot_product]
        cl_khr_spirv_queries: [3.1, cl_khr_spirv_queries]
        cl_khr_subgroup_extended_types: [3.1, cl_khr_subgroup_extended_types]
        cl_khr_subgroup_rotate: [3.1, cl_khr_subgroup_rotate]
        cl_khr_subgroup_shuffle: [3.1, cl_khr_subgroup_shuffle]
        cl_khr_subgroup_shuffle_relative: [3.1, cl_khr_subgroup_shuffle_relative]
        cl_khr_suggested_local_work_size: [3.1, cl_khr_suggested_local_work_size]
    requires: opencl >= SINCE
    check: matches(device.extensions, "(^| )${EXTENSION}( |$)")

  - name: OpenCL 3.1 takes SPIR-V up to 1.4
    rule: CL_DEVICE_IL_VERSION
    requires: opencl >= 3.1
    check: all(contains(device.il_version, "SPIR-V_1.${minor}") for minor in 0..5)

  - name: without images their limits are zero
    rule: device-queries-table
    requires: opencl >= 3.0 && not device.image_support
    check: max([device.max_read_image_args, device.max_write_image_args, device.max_samplers, device.image2d_max_width,
      device.image2d_max_height, device.image3d_max_depth, device.image_max_buffer_size,
      device.image_max_array_size]) == 0

  - name: OpenCL 2 has shared virtual memory
    rule: CL_DEVICE_SVM_CAPABILITIES
    requires: opencl >= 2.0 && opencl < 3.0
    check: (device.svm_capabilities & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER) != 0
