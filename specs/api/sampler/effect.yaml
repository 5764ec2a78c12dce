description: The modes that the host gives a sampler decide what a kernel reads through it.
source: |
  kernel void look(read_only image2d_t picture, sampler_t how, global const float *x, float y, global float *seen) {
    seen[get_global_id(0)] = read_imagef(picture, how, (float2)(x[get_global_id(0)], y)).x;
  }
matrix:
  NORMALIZED, ADDRESSING, FILTER, SEEN:
    border nearest: [CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, [0, 20, 30, 0]]
    edge nearest: [CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, [10, 20, 30, 40]]
    edge linear: [CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_LINEAR, [10, 22.5, 27.5, 40]]
    normalized border linear: [CL_TRUE, CL_ADDRESS_CLAMP, CL_FILTER_LINEAR, [0, 22.5, 27.5, 0]]
    repeat nearest: [CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_NEAREST, [30, 20, 30, 10]]
    repeat linear: [CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_LINEAR, [30, 22.5, 27.5, 10]]
    mirror nearest: [CL_TRUE, CL_ADDRESS_MIRRORED_REPEAT, CL_FILTER_NEAREST, [20, 20, 30, 40]]
# Before OpenCL 2.0, the embedded profile need not blend floats.
requires: FILTER == CL_FILTER_NEAREST || opencl >= 2.0 || device.profile == "FULL_PROFILE"
let:
  in_pixels: float[4] = -1.5, 1.75, 2.25, 4.5
images:
  picture: float4[1][4] = 10 * (j + 1) with CL_RGBA, CL_FLOAT, CL_MEM_READ_ONLY
buffers:
  x: float[4] = in_pixels[i] / if(NORMALIZED == CL_TRUE, 4, 1)
  seen: float[4]

cases:
  - name: from arguments
    rule: [clCreateSampler, c:addressing-and-filter-modes]
    requires: opencl >= 1.1
    steps:
      - call: how = clCreateSampler(context, NORMALIZED, ADDRESSING, FILTER)
      - &look
        run: look(picture, how, x, float(0.5), seen)
        global: 4
        # The precision of filtering is the device's own.
        expect:
          seen: ${SEEN} within 0.5 abs

  - name: from properties
    rule: [clCreateSamplerWithProperties, c:addressing-and-filter-modes]
    requires: opencl >= 2.0
    steps:
      - call: >-
          how = clCreateSamplerWithProperties(context,
          [CL_SAMPLER_NORMALIZED_COORDS, NORMALIZED, CL_SAMPLER_ADDRESSING_MODE, ADDRESSING, CL_SAMPLER_FILTER_MODE,
          FILTER])
      - *look

  - name: after its last release
    rule: clReleaseSampler
    requires: opencl >= 1.1
    where: ADDRESSING == CL_ADDRESS_MIRRORED_REPEAT
    steps:
      - call: how = clCreateSampler(context, NORMALIZED, ADDRESSING, FILTER)
      - call: looker = clCreateKernel(program, "look")
      - for: at in 0..5
        steps:
          - call: clSetKernelArg(looker, at, arg_value = [picture, how, x, float(0.5), seen][at])
      - call: clEnqueueNDRangeKernel(queue, looker, global_work_size = [4])
      - call: clReleaseSampler(how)
        expect:
          seen: ${SEEN}
