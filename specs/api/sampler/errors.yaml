description: A sampler with a wrong context, mode or list of properties is refused, and so is a call on no sampler.
requires: device.image_support

cases:
  - name: no context
    call: clCreateSampler(NULL, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST)
    error: CL_INVALID_CONTEXT

  - name: no context for properties
    requires: opencl >= 2.0
    call: clCreateSamplerWithProperties(NULL)
    error: CL_INVALID_CONTEXT

  - name: a wrong mode
    matrix:
      ADDRESSING, FILTER: [[CL_FILTER_NEAREST, CL_FILTER_NEAREST], [CL_ADDRESS_CLAMP, CL_ADDRESS_CLAMP]]
    call: made = clCreateSampler(context, CL_TRUE, ADDRESSING, FILTER)
    error: CL_INVALID_VALUE
    check: made == NULL

  - name: wrong properties
    requires: opencl >= 2.0
    matrix:
      PROPERTIES:
        - [0x7FFF, 1]
        - [CL_SAMPLER_ADDRESSING_MODE, CL_FILTER_NEAREST]
        - [CL_SAMPLER_FILTER_MODE, CL_ADDRESS_CLAMP]
        - [CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR]
    call: clCreateSamplerWithProperties(context, PROPERTIES)
    error: CL_INVALID_VALUE

  - name: no sampler
    matrix:
      CALL: [clRetainSampler(NULL), clReleaseSampler(NULL), "clGetSamplerInfo(NULL, CL_SAMPLER_CONTEXT)"]
    call: ${CALL}
    error: CL_INVALID_SAMPLER
