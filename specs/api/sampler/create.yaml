description: A sampler reports the modes that it was made with, or the defaults, and counts its references.
requires: device.image_support

cases:
  - name: every mode
    matrix: &modes
      NORMALIZED: [CL_TRUE, CL_FALSE]
      ADDRESSING: [CL_ADDRESS_NONE, CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_CLAMP, CL_ADDRESS_REPEAT, CL_ADDRESS_MIRRORED_REPEAT]
      FILTER: [CL_FILTER_NEAREST, CL_FILTER_LINEAR]
    where: &valid NORMALIZED == CL_TRUE || ADDRESSING != CL_ADDRESS_REPEAT && ADDRESSING != CL_ADDRESS_MIRRORED_REPEAT
    requires: opencl >= 1.1
    call: made = clCreateSampler(context, NORMALIZED, ADDRESSING, FILTER)
    check: &reported
      - made.normalized_coords == NORMALIZED
      - made.addressing_mode == ADDRESSING
      - made.filter_mode == FILTER
      - made.context == context

  - name: every mode, as properties
    matrix: *modes
    where: *valid
    requires: opencl >= 2.0
    call: >-
      made = clCreateSamplerWithProperties(context,
      [CL_SAMPLER_FILTER_MODE, FILTER, CL_SAMPLER_NORMALIZED_COORDS, NORMALIZED, CL_SAMPLER_ADDRESSING_MODE, ADDRESSING])
    check: *reported

  - name: defaults
    matrix:
      PROPERTIES: [NULL, "[]"]
    requires: opencl >= 2.0
    call: made = clCreateSamplerWithProperties(context, PROPERTIES)
    check: [made.normalized_coords, made.addressing_mode == CL_ADDRESS_CLAMP, made.filter_mode == CL_FILTER_NEAREST]

  - name: the list of properties is kept as it was given
    requires: opencl >= 3.0
    call: made = clCreateSamplerWithProperties(context, [CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, CL_SAMPLER_NORMALIZED_COORDS, CL_FALSE])
    check: made.properties == [CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, CL_SAMPLER_NORMALIZED_COORDS, CL_FALSE, 0]

  - name: no list of properties
    requires: opencl >= 3.0
    steps:
      - &plain
        call: made = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST)
      - check: len(made.properties) == 0

  - name: references are counted
    steps:
      - *plain
      - check: made.reference_count == 1
      - call: clRetainSampler(made)
        check: made.reference_count == 2
      - call: clReleaseSampler(made)
        check: made.reference_count == 1

  - name: size of the answer
    matrix:
      QUERY, SIZE:
        - [CL_SAMPLER_REFERENCE_COUNT, 4]
        - [CL_SAMPLER_CONTEXT, sizeof(size_t)]
        - [CL_SAMPLER_NORMALIZED_COORDS, 4]
        - [CL_SAMPLER_ADDRESSING_MODE, 4]
        - [CL_SAMPLER_FILTER_MODE, 4]
    steps:
      - *plain
      - call: clGetSamplerInfo(made, QUERY, 64, param_value_size_ret = &size)
        check: size == SIZE
      - call: clGetSamplerInfo(made, QUERY, SIZE - 1)
        error: CL_INVALID_VALUE

  - name: an unknown query
    steps:
      - *plain
      - call: clGetSamplerInfo(made, CL_DEVICE_TYPE, 64)
        error: CL_INVALID_VALUE
