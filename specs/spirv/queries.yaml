description: A device lists the versions, instruction sets, extensions and capabilities of SPIR-V that it must take.
let:
  listing: has("SPIR-V") && (has("cl_khr_spirv_queries") || opencl >= 3.1)
  # OpenCL 3.1 has the same queries without the suffix.
  capabilities: if(opencl >= 3.1, device.spirv_capabilities, device.spirv_capabilities_khr)
  extensions: if(opencl >= 3.1, device.spirv_extensions, device.spirv_extensions_khr)
  sets: if(opencl >= 3.1, device.spirv_extended_instruction_sets, device.spirv_extended_instruction_sets_khr)
  sub_groups: opencl >= 2.1 && device.max_num_sub_groups > 0
functions:
  lists(list, wanted): len(list) > 0 && any(entry == wanted for entry in list)
  since_3_1(extension): opencl >= 3.1 || has(extension)
cases:
  - name: versions
    rule: env:_supported_spir_v_versions
    matrix:
      VERSION, REQUIRED:
        "1.0": ["1.0", has("cl_khr_il_program") || opencl == 2.1 || opencl == 2.2 || opencl >= 3.1]
        "1.1": ["1.1", opencl == 2.2 || opencl >= 3.1]
        "1.2": ["1.2", opencl == 2.2 || opencl >= 3.1]
        "1.3": ["1.3", opencl >= 3.1]
        "1.4": ["1.4", opencl >= 3.1]
    requires: REQUIRED
    check: contains(if(opencl >= 2.1, device.il_version, device.il_version_khr), "SPIR-V_${VERSION}")

  - name: instruction sets
    rule: [CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS_KHR, env:_extended_instruction_sets]
    requires: listing
    check:
      - lists(sets, "OpenCL.std")
      - not has("cl_khr_spirv_extended_debug_info") || lists(sets, "OpenCL.DebugInfo.100")

  - name: an extension
    rule: [CL_DEVICE_SPIRV_EXTENSIONS_KHR, env:opencl_extensions, env:required-capabilities-extensions]
    matrix:
      NAME, REQUIRED:
        bit_instructions: [bit_instructions, since_3_1("cl_khr_extended_bit_ops")]
        integer_dot_product: [integer_dot_product, since_3_1("cl_khr_integer_dot_product")]
        subgroup_rotate: [subgroup_rotate, since_3_1("cl_khr_subgroup_rotate")]
        expect_assume: [expect_assume, has("cl_khr_expect_assume")]
        linkonce_odr: [linkonce_odr, has("cl_khr_spirv_linkonce_odr")]
        no_integer_wrap: [no_integer_wrap_decoration, has("cl_khr_spirv_no_integer_wrap_decoration")]
        shader_clock: [shader_clock, has("cl_khr_kernel_clock")]
        uniform_group: [uniform_group_instructions, has("cl_khr_work_group_uniform_arithmetic")]
    requires: [listing, REQUIRED]
    check: lists(extensions, "SPV_KHR_${NAME}")

  - name: capabilities
    rule: [CL_DEVICE_SPIRV_CAPABILITIES_KHR, env:required-capabilities, env:opencl_extensions]
    matrix:
      NUMBERS, REQUIRED:
        # Addresses, Linkage, Kernel, Vector16, Float16Buffer, Int16 and Int8.
        of every device: ["[4, 5, 6, 7, 8, 22, 39]", true]
        Float16: ["[9]", has(half)]
        Float64: ["[10]", has(double)]
        Int64: ["[11]", has(long)]
        Int64Atomics: ["[12]", has("cl_khr_int64_base_atomics")]
        # ImageBasic, LiteralSampler, Sampled1D, Image1D, SampledBuffer and ImageBuffer.
        of images: ["[13, 20, 43, 44, 46, 47]", device.image_support]
        ImageReadWrite: ["[14]", has("__opencl_c_read_write_images")]
        Pipes: ["[17]", has("__opencl_c_pipes")]
        Groups: ["[18]", sub_groups || has("__opencl_c_work_group_collective_functions")]
        DeviceEnqueue: ["[19]", has("__opencl_c_device_enqueue")]
        GenericPointer: ["[38]", has("__opencl_c_generic_address_space")]
        SubgroupDispatch: ["[58]", has("SPIR-V_1.1") && opencl >= 2.2 && sub_groups]
        GroupNonUniformVote: ["[61, 62]", has("SPIR-V_1.3") && has("cl_khr_subgroup_non_uniform_vote")]
        GroupNonUniformArithmetic: ["[63]", has("SPIR-V_1.3") && has("cl_khr_subgroup_non_uniform_arithmetic")]
        GroupNonUniformBallot: ["[64]", has("SPIR-V_1.3") && has("cl_khr_subgroup_ballot")]
        GroupNonUniformShuffle: ["[65]", has("SPIR-V_1.3") && since_3_1("cl_khr_subgroup_shuffle")]
        GroupNonUniformShuffleRelative: ["[66]", has("SPIR-V_1.3") && since_3_1("cl_khr_subgroup_shuffle_relative")]
        GroupNonUniformClustered: ["[67]", has("SPIR-V_1.3") && has("cl_khr_subgroup_clustered_reduce")]
        ShaderClockKHR: ["[5055]", has("cl_khr_kernel_clock")]
        ExpectAssumeKHR: ["[5629]", has("cl_khr_expect_assume")]
        DotProduct: ["[6018, 6019]", since_3_1("cl_khr_integer_dot_product")]
        BitInstructions: ["[6025]", since_3_1("cl_khr_extended_bit_ops")]
        GroupNonUniformRotateKHR: ["[6026]", since_3_1("cl_khr_subgroup_rotate")]
        GroupUniformArithmeticKHR: ["[6400]", has("cl_khr_work_group_uniform_arithmetic")]
    requires: [listing, REQUIRED]
    check: all(lists(capabilities, number) for number in NUMBERS)
