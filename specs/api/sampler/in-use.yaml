description: Samplers that are alive together keep their own modes, and each launch uses the one it was given.
requires: [opencl >= 1.1, device.image_support]
rule: clCreateSampler
let:
  modes: "[CL_ADDRESS_CLAMP, CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_REPEAT, CL_ADDRESS_MIRRORED_REPEAT]"

cases:
  - name: hundreds, of which every other is released
    steps:
      - let: {kept: "[]"}
      - for: n in 0..300
        carry: [kept]
        steps:
          - call: passing = clCreateSampler(context, CL_TRUE, modes[n % 4], CL_FILTER_NEAREST)
          - call: made = clCreateSampler(context, CL_TRUE, modes[n % 4], CL_FILTER_NEAREST)
            let: {kept: "concat(kept, [made])"}
          - call: clReleaseSampler(passing)
      - for: n in 0..300
        steps:
          - check: kept[n].addressing_mode == modes[n % 4]

  - name: launches that are pending together
    rule: clSetKernelArg
    source: |
      kernel void look(read_only image2d_t picture, sampler_t how, global int *seen, int at) {
        seen[at] = read_imagei(picture, how, (float2)(-0.375f, 0.5f)).x;
      }
    images:
      picture: int4[1][4] = 10 * (j + 1) with CL_RGBA, CL_SIGNED_INT32, CL_MEM_READ_ONLY
    buffers:
      seen: int[4]
    steps:
      - call: look = clCreateKernel(program, "look")
      - call: clSetKernelArg(look, 0, arg_value = picture)
      - call: clSetKernelArg(look, 2, arg_value = seen)
      - call: gate = clCreateUserEvent()
      - for: n in 0..4
        steps:
          - call: how = clCreateSampler(context, CL_TRUE, modes[n], CL_FILTER_NEAREST)
          - call: clSetKernelArg(look, 1, arg_value = how)
          - call: clSetKernelArg(look, 3, arg_value = int(n))
          - call: clEnqueueNDRangeKernel(queue, look, global_work_size = [1], event_wait_list = gate)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect: {seen: [0, 10, 30, 20]}
