description: >-
  The text that names a device's OpenCL C gives a version that the device must have, and no version of which it lacks a
  feature.
rule: CL_DEVICE_OPENCL_C_VERSION
requires: [opencl >= 1.1, device.compiler_available]
functions:
  names(versions): matches(device.opencl_c_version, "^OpenCL C (${versions}) ")
cases:
  - name: it is new enough
    check: >-
      names(if(opencl < 1.2, "1[.][1-9]|[2-9][.].", if(opencl < 2.0 || opencl >= 3.0, "1[.]2|[2-9][.].", "[2-9][.].")))

  - name: it is one of those listed
    requires: opencl >= 3.0
    check: >-
      any(names("${each.version >> 22}[.]${(each.version >> 12) & 0x3FF}") for each in device.opencl_c_all_versions)

  - name: it is past 1.2 only with all that 2.0 had
    requires: opencl >= 3.0
    check: >-
      names("1[.]2") || device.pipe_support && device.generic_address_space_support && device.max_on_device_queues > 0
      && device.max_global_variable_size > 0 && device.work_group_collective_functions_support
