description: A sampler reports the modes that it was made with, or the defaults, and counts its references.
rule: clGetSamplerInfo
requires: device.image_support

cases:
  - name: every mode
    rule: [clCreateSampler, sampler-info-table]
    matrix: &modes
      NORMALIZED: {normalized: CL_TRUE, in pixels: CL_FALSE}
      ADDRESSING:
        none: CL_ADDRESS_NONE
        edge: CL_ADDRESS_CLAMP_TO_EDGE
        border: CL_ADDRESS_CLAMP
        repeat: CL_ADDRESS_REPEAT
        mirror: CL_ADDRESS_MIRRORED_REPEAT
      FILTER: {nearest: CL_FILTER_NEAREST, linear: CL_FILTER_LINEAR}
    where: &valid NORMALIZED == CL_TRUE || ADDRESSING != CL_ADDRESS_REPEAT && ADDRESSING != CL_ADDRESS_MIRRORED_REPEAT
    requires: opencl >= 1.1
    call: made = clCreateSampler(context, NORMALIZED, ADDRESSING, FILTER)
    check: &reported
      - made.normalized_coords == NORMALIZED
      - made.addressing_mode == ADDRESSING
      - made.filter_mode == FILTER
      - made.context == context

  - name: every mode, as properties
    rule: [clCreateSamplerWithProperties, sampler-info-table]
    matrix: *modes
    where: *valid
    requires: opencl >= 2.0
    call: >-
      made = clCreateSamplerWithProperties(context,
      [CL_SAMPLER_FILTER_MODE, FILTER, CL_SAMPLER_NORMALIZED_COORDS, NORMALIZED, CL_SAMPLER_ADDRESSING_MODE,
      ADDRESSING])
    check: *reported

  - name: defaults
    rule: sampler-properties-table
    matrix:
      PROPERTIES: [NULL, "[]"]
    requires: opencl >= 2.0
    call: made = clCreateSamplerWithProperties(context, PROPERTIES)
    check: [made.normalized_coords, made.addressing_mode == CL_ADDRESS_CLAMP, made.filter_mode == CL_FILTER_NEAREST]

  - name: the list of properties is kept as it was given
    rule: CL_SAMPLER_PROPERTIES
    requires: opencl >= 3.0
    call: >-
      made = clCreateSamplerWithProperties(context,
      [CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, CL_SAMPLER_NORMALIZED_COORDS, CL_FALSE])
    check: made.properties == [CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, CL_SAMPLER_NORMALIZED_COORDS, CL_FALSE, 0]

  - name: no list of properties
    rule: CL_SAMPLER_PROPERTIES
    requires: opencl >= 3.0
    steps:
      - &plain
        call: made = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST)
      - check: len(made.properties) == 0

  - name: references are counted
    rule: [clRetainSampler, clReleaseSampler]
    steps:
      - *plain
      - check: made.reference_count == 1
      - call: clRetainSampler(made)
        check: made.reference_count == 2
      - call: clReleaseSampler(made)
        check: made.reference_count == 1

  - name: size of the answer
    rule: ["${QUERY}", clGetSamplerInfo]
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
