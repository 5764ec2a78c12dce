description: Images and samplers stay set, change one by one, are cloned, and outlive their release, like any argument.
rule: clSetKernelArg
requires: [opencl >= 1.1, device.image_support]
source: |
  kernel void look(global float *out, read_only image2d_t from, sampler_t how, read_only image2d_t beside,
                   sampler_t otherwise, write_only image2d_t to) {
    out[0] = read_imagef(from, how, (float2)(-0.875f, 0.25f)).x;
    out[1] = read_imagef(from, how, (float2)(0.875f, 0.25f)).x;
    out[2] = read_imagef(beside, otherwise, (float2)(0.875f, 0.25f)).x;
    out[3] = get_image_width(from);
    out[4] = get_image_channel_data_type(from) == CLK_FLOAT;
    write_imagef(to, (int2)(0, 0), (float4)(out[1]));
  }
buffers:
  out: float[5]
images:
  wide: float4[2][4] = 10 + 4 * i + j with CL_RGBA, CL_FLOAT
  narrow: uchar4[2][2] = if(j == 1, 255, 0) with CL_RGBA, CL_UNORM_INT8
  canvas: float4[1][1] = 0 with CL_RGBA, CL_FLOAT
  other_canvas: float4[1][1] = 0 with CL_RGBA, CL_FLOAT
let:
  FIRST: float[5] = 0, 10, 1, 4, 1
procedures:
  launch(subject):
    - write: {out: poison}
      call: clEnqueueTask(queue, subject)
setup:
  - call: by_pixel = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST)
  - call: scaled = clCreateSampler(context, CL_TRUE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST)
  - call: look = clCreateKernel(program, "look")
  - let: {values: "[out, wide, by_pixel, narrow, scaled, canvas]"}
  - for: n in 0..6
    steps:
      - call: clSetKernelArg(look, n, arg_value = values[n])
cases:
  - name: nothing is set again
    steps:
      - for: turn in 0..3
        steps:
          - write: {canvas: 0}
            do: launch(look)
            expect: {out: FIRST, canvas: 10}

  - name: another sampler
    matrix:
      SCALED, ADDRESSING, LEFT, RIGHT:
        coordinates: [CL_TRUE, CL_ADDRESS_CLAMP, 0, 13]
        addressing: [CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, 10, 10]
    steps:
      - do: launch(look)
      - call: another = clCreateSampler(context, SCALED, ADDRESSING, CL_FILTER_NEAREST)
      - call: clSetKernelArg(look, 2, arg_value = another)
      - do: launch(look)
        expect: {out: [LEFT, RIGHT, 1, 4, 1]}

  - name: a new sampler follows a released one
    steps:
      - for: turn in 0..6
        steps:
          - call: brief = clCreateSampler(context, turn % 2, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST)
          - call: clSetKernelArg(look, 2, arg_value = brief)
          - do: launch(look)
            expect: {out: [0, 10 + 3 * (turn % 2), 1, 4, 1]}
          - call: clReleaseSampler(brief)

  - name: images of other sizes and formats change places
    steps:
      - do: launch(look)
      - call: clSetKernelArg(look, 1, arg_value = narrow)
      - call: clSetKernelArg(look, 3, arg_value = wide)
      - do: launch(look)
        expect: {out: [0, 0, 13, 2, 0]}

  - name: one image and one sampler are two arguments each
    steps:
      - call: clSetKernelArg(look, 3, arg_value = wide)
      - call: clSetKernelArg(look, 4, arg_value = by_pixel)
      - do: launch(look)
        expect: {out: [0, 10, 10, 4, 1]}

  - name: an image gets new contents
    steps:
      - do: launch(look)
      - write: {wide: 50 + j}
        do: launch(look)
        expect: {out: [0, 50, 1, 4, 1]}

  - name: all change while a launch waits
    steps:
      - &gate
        call: gate = clCreateUserEvent()
      - &hold
        call: clEnqueueTask(queue, look, event_wait_list = [gate])
      - let: {values: "[out, narrow, scaled, wide, by_pixel, other_canvas]"}
      - for: n in 1..6
        steps:
          - call: clSetKernelArg(look, n, arg_value = values[n])
      - &open
        call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect: {out: FIRST, canvas: 10, other_canvas: 0}

  - name: the samplers are released while a launch waits
    rule: clReleaseSampler
    steps:
      - *gate
      - *hold
      - call: clReleaseSampler(by_pixel)
      - call: clReleaseSampler(scaled)
      # These are likely to take the place of any that were freed.
      - for: turn in 0..8
        steps:
          - call: clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST)
      - *open

  - name: the images are released while a launch waits
    rule: clReleaseMemObject
    steps:
      - call: clSetMemObjectDestructorCallback(wide, &destroyed)
      - *gate
      - *hold
      - call: clReleaseMemObject(wide)
      - call: clReleaseMemObject(narrow)
        check: destroyed.count == 0
      - *open

  - name: a clone keeps them
    rule: clCloneKernel
    requires: opencl >= 2.1
    steps:
      - call: copy = clCloneKernel(look)
      - call: clSetKernelArg(look, 1, arg_value = narrow)
      - call: clSetKernelArg(look, 2, arg_value = scaled)
      - call: clReleaseKernel(look)
      - do: launch(copy)
        expect: {out: FIRST, canvas: 10}

  - name: the wrong size
    matrix:
      INDEX, VALUE: {image: [1, wide], sampler: [2, scaled]}
    call: clSetKernelArg(look, INDEX, sizeof(size_t) / 2, VALUE)
    error: CL_INVALID_ARG_SIZE

  - name: no value at all
    matrix:
      INDEX, ERROR: {image: [1, CL_INVALID_MEM_OBJECT], sampler: [2, CL_INVALID_SAMPLER]}
    call: clSetKernelArg(look, INDEX, sizeof(size_t), NULL)
    # Before 3.1 both errors describe it.
    error: [ERROR, 'if(opencl < 3.1, CL_INVALID_ARG_VALUE, ERROR)']

  - name: one is not set
    rule: clEnqueueNDRangeKernel
    matrix:
      MISSING: {image: 3, sampler: 4}
    steps:
      - call: partial = clCreateKernel(program, "look")
      - for: n in 0..6
        steps:
          - when: n != MISSING
            call: clSetKernelArg(partial, n, arg_value = values[n])
      - call: clEnqueueTask(queue, partial)
        error: CL_INVALID_KERNEL_ARGS
