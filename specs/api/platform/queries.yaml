description: >-
  clGetPlatformInfo reports each answer's size, refuses less room than that, and answers in the prescribed form.
rule: clGetPlatformInfo
cases:
  - name: size
    rule: ["CL_PLATFORM_${QUERY}", clGetPlatformInfo]
    matrix:
      QUERY, SINCE:
        - [PROFILE, 1.0]
        - [VERSION, 1.0]
        - [NAME, 1.0]
        - [VENDOR, 1.0]
        - [EXTENSIONS, 1.0]
        - [HOST_TIMER_RESOLUTION, 2.1]
        - [NUMERIC_VERSION, 3.0]
        - [EXTENSIONS_WITH_VERSION, 3.0]
    requires: opencl >= SINCE
    steps:
      - call: exact = clGetPlatformInfo(platform, CL_PLATFORM_${QUERY}, param_value_size_ret = &size)
      - call: roomy = clGetPlatformInfo(platform, CL_PLATFORM_${QUERY}, size + 64, param_value_size_ret = &again)
        check:
          - again == size
          - roomy == exact
      - when: size > 0
        call: clGetPlatformInfo(platform, CL_PLATFORM_${QUERY}, size - 1)
        error: CL_INVALID_VALUE

  - name: a wrong query name
    call: clGetPlatformInfo(platform, CL_DEVICE_NAME)
    error: CL_INVALID_VALUE

  - name: the room is ignored without a place for the answer
    call: clGetPlatformInfo(platform, CL_PLATFORM_VERSION, 1, NULL, &size)
    check: size == len(platform.version) + 1

  - name: the profile
    rule: CL_PLATFORM_PROFILE
    check: platform.profile == "FULL_PROFILE" || platform.profile == "EMBEDDED_PROFILE"

  - name: the version
    rule: CL_PLATFORM_VERSION
    check: matches(platform.version, "^OpenCL [1-9][.][0-9] ")

  - name: the numeric version agrees with the text
    rule: CL_PLATFORM_NUMERIC_VERSION
    requires: opencl >= 3.0
    let:
      major: platform.numeric_version >> 22
      minor: (platform.numeric_version >> 12) & 0x3FF
    check: matches(platform.version, "^OpenCL ${major}[.]${minor} ")

  - name: both lists of extensions agree
    rule: CL_PLATFORM_EXTENSIONS_WITH_VERSION
    requires:
      - opencl >= 3.0
      - len(platform.extensions_with_version) > 0
    let:
      listed: platform.extensions_with_version
    check:
      - all(matches(platform.extensions, "(^| )${each.name}( |$)") for each in listed)
      - matches(platform.extensions, "^ *([^ ]+( +|$)){${len(listed)}}$")
