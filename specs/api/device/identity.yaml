description: What a device says about itself has the prescribed form, and its answers agree with each other.
cases:
  - name: it has one type
    rule: CL_DEVICE_TYPE
    requires: opencl >= 3.0
    check: count(device.type == each for each in [CL_DEVICE_TYPE_CPU, CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ACCELERATOR,
      CL_DEVICE_TYPE_CUSTOM]) == 1

  - name: it is available on its platform
    rule: [CL_DEVICE_AVAILABLE, CL_DEVICE_PLATFORM]
    check:
      - device.available
      - device.platform == platform

  - name: the profile
    rule: CL_DEVICE_PROFILE
    check: device.profile == "FULL_PROFILE" || device.profile == "EMBEDDED_PROFILE"

  - name: the version
    rule: CL_DEVICE_VERSION
    check: matches(device.version, "^OpenCL [1-9][.][0-9] ")

  - name: the numeric version agrees with the text
    rule: CL_DEVICE_NUMERIC_VERSION
    requires: opencl >= 3.0
    check: >-
      matches(device.version, "^OpenCL ${device.numeric_version >> 22}[.]${(device.numeric_version >> 12) & 0x3FF} ")

  - name: the version of OpenCL C
    rule: CL_DEVICE_OPENCL_C_VERSION
    requires:
      - opencl >= 1.1
      - device.compiler_available
    check: matches(device.opencl_c_version, "^OpenCL C [1-9][.][0-9] ")

  - name: every required version of OpenCL C is listed
    rule: CL_DEVICE_OPENCL_C_ALL_VERSIONS
    requires:
      - opencl >= 3.0
      - device.compiler_available
    let:
      listed: device.opencl_c_all_versions
    check:
      - all(each.name == "OpenCL C" for each in listed)
      - all(any(each.version >> 12 == wanted for each in listed) for wanted in [0x400, 0x401, 0x402, 0xC00])
      - opencl < 3.1 || any(each.version >> 12 == 0xC01 for each in listed)

  - name: both lists of extensions agree
    rule: CL_DEVICE_EXTENSIONS_WITH_VERSION
    requires: opencl >= 3.0
    let:
      listed: device.extensions_with_version
    check:
      - all(matches(device.extensions, "(^| )${each.name}( |$)") for each in listed)
      - matches(device.extensions, "^ *([^ ]+( +|$)){${len(listed)}}$")

  - name: no extension is listed twice
    rule: CL_DEVICE_EXTENSIONS_WITH_VERSION
    requires: opencl >= 3.0
    let:
      listed: device.extensions_with_version
    check: all(count(other.name == each.name for other in listed) == 1 for each in listed)

  - name: both lists of intermediate languages agree
    rule: CL_DEVICE_ILS_WITH_VERSION
    requires: opencl >= 3.0
    steps:
      - check: matches(device.il_version, "^ *([^ ]+_[0-9]+[.][0-9]+( +|$)){${len(device.ils_with_version)}}$")
      - when: len(device.ils_with_version) > 0
        check: all(contains(device.il_version, "${il.name}_${il.version >> 22}.${(il.version >> 12) & 0x3FF}")
          for il in device.ils_with_version)

  - name: both lists of built-in kernels agree
    rule: CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION
    requires: opencl >= 3.0
    let:
      listed: device.built_in_kernels_with_version
    steps:
      - check: matches(device.built_in_kernels, "^([^;]+(;|$)){${len(listed)}}$")
      - when: len(listed) > 0
        check: all(contains(device.built_in_kernels, each.name) for each in listed)

  - name: the kinds of memory
    rule: [CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, CL_DEVICE_LOCAL_MEM_TYPE]
    check:
      - any(device.global_mem_cache_type == each for each in [CL_NONE, CL_READ_ONLY_CACHE, CL_READ_WRITE_CACHE])
      - device.local_mem_type == CL_LOCAL || device.local_mem_type == CL_GLOBAL || device.type == CL_DEVICE_TYPE_CUSTOM

  - name: truths are CL_TRUE or CL_FALSE
    rule: device-queries-table
    matrix:
      QUERY: [image_support, error_correction_support, host_unified_memory, endian_little, preferred_interop_user_sync]
    check: device.${QUERY} == CL_TRUE || device.${QUERY} == CL_FALSE

  - name: vector widths are zero just for missing types
    rule: device-queries-table
    matrix:
      KIND: [preferred, native]
      T: [char, short, int, long, float, double, half]
    requires: opencl >= 1.1
    check: (device.${KIND}_vector_width_${T} > 0) == has(T)

  - name: kernels see the same device
    rule: [CL_DEVICE_ADDRESS_BITS, CL_DEVICE_ENDIAN_LITTLE, c:preprocessor-directives-and-macros]
    source: |
      kernel void describe(global int *out) {
        int one = 1;
        out[0] = 8 * sizeof(global int *);
        out[1] = *(char *)&one;
      #ifdef __IMAGE_SUPPORT__
        out[2] = 1;
      #else
        out[2] = 0;
      #endif
      }
    buffers:
      out: int[3]
    run: describe(out)
    expect:
      out: [device.address_bits, 'if(device.endian_little, 1, 0)', 'if(device.image_support, 1, 0)']

  - name: a root device has no parent and counts no references
    rule: [CL_DEVICE_PARENT_DEVICE, CL_DEVICE_PARTITION_TYPE, clRetainDevice, clReleaseDevice]
    requires: opencl >= 1.2
    steps:
      - check:
          - device.parent_device == NULL
          - len(device.partition_type) == 0 || device.partition_type == [0]
          - device.reference_count == 1
      - call: clRetainDevice()
        check: device.reference_count == 1
      - call: clReleaseDevice()
        check: device.reference_count == 1

  - name: a NULL device has no references
    rule: ${CALL}
    matrix:
      CALL: [clRetainDevice, clReleaseDevice]
    requires: opencl >= 1.2
    call: ${CALL}(NULL)
    error: CL_INVALID_DEVICE
