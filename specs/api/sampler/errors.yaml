description: A sampler with a wrong context, mode or list of properties is refused, and so is a call on no sampler.
rule: clCreateSamplerWithProperties
requires: device.image_support

cases:
  - name: no context
    rule: clCreateSampler
    call: clCreateSampler(NULL, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST)
    error: CL_INVALID_CONTEXT

  - name: no context for properties
    requires: opencl >= 2.0
    call: clCreateSamplerWithProperties(NULL)
    error: CL_INVALID_CONTEXT

  - name: a wrong mode
    rule: clCreateSampler
    matrix:
      ADDRESSING, FILTER: [[CL_FILTER_NEAREST, CL_FILTER_NEAREST], [CL_ADDRESS_CLAMP, CL_ADDRESS_CLAMP]]
    call: made = clCreateSampler(context, CL_TRUE, ADDRESSING, FILTER)
    error: CL_INVALID_VALUE
    check: made == NULL

  - name: wrong properties
    requires: opencl >= 2.0
    matrix:
      PROPERTIES:
        unknown: [0x7FFF, 1]
        addressing: [CL_SAMPLER_ADDRESSING_MODE, CL_FILTER_NEAREST]
        filter: [CL_SAMPLER_FILTER_MODE, CL_ADDRESS_CLAMP]
        repeated: [CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR]
    call: clCreateSamplerWithProperties(context, PROPERTIES)
    error: CL_INVALID_VALUE

  - name: no sampler
    rule: ${CALL}
    matrix:
      CALL, ARGUMENTS:
        retain: [clRetainSampler, 'NULL']
        release: [clReleaseSampler, 'NULL']
        query: [clGetSamplerInfo, 'NULL, CL_SAMPLER_CONTEXT']
    call: ${CALL}(${ARGUMENTS})
    error: CL_INVALID_SAMPLER
