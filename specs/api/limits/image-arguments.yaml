description: A kernel takes as many images and samplers as the device reports, and keeps them apart.
import: scarcity.yaml
requires: [device.image_support, opencl >= 1.2]
let:
  FORMAT: cl_image_format(CL_RGBA, CL_SIGNED_INT32)
host:
  pixels: int4[COUNT] = random(-100000, 100000)
  got: int4[COUNT]
buffers:
  out: int4[COUNT]
setup:
  - call: gather = clCreateKernel(program, "gather")
  - call: clSetKernelArg(gather, 0, arg_value = out)
procedures:
  run_on_images(flags):
    - let: {pictures: "[out]"}
    - for: n in 0..COUNT
      carry: [pictures]
      steps:
        - call: >-
            picture = clCreateImage(context, flags | CL_MEM_COPY_HOST_PTR, FORMAT,
            cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 1, 1), address(pixels[n]))
        - call: clSetKernelArg(gather, n + 1, arg_value = picture)
          let: {pictures: "concat(pictures, [picture])"}
    - do: launch(gather, [1], [1])
    - for: n in 0..COUNT
      steps:
        - call: clEnqueueReadImage(queue, pictures[n + 1], ptr = address(got[n]))
cases:
  - name: the most images to read
    rule: CL_DEVICE_MAX_READ_IMAGE_ARGS
    let:
      COUNT: min(device.max_read_image_args, MOST_OBJECTS - 1)
    source: |
      #define USE(n) out[n] = read_imagei(picture##n, (int2)0);
      kernel void gather(global int4 *out ${each(COUNT, ", read_only image2d_t picture", "")}) {
        ${each(COUNT, "USE(", ") ")}
      }
    do: run_on_images(CL_MEM_READ_ONLY)
    expect: {out: pixels}
  - name: the most images to write
    rule: CL_DEVICE_MAX_WRITE_IMAGE_ARGS
    let:
      COUNT: min(device.max_write_image_args, MOST_OBJECTS - 1)
    source: |
      #define USE(n) write_imagei(picture##n, (int2)0, 4 * n + (int4)(0, 1, 2, 3));
      kernel void gather(global int4 *out ${each(COUNT, ", write_only image2d_t picture", "")}) {
        ${each(COUNT, "USE(", ") ")}
      }
    do: run_on_images(CL_MEM_WRITE_ONLY)
    expect: {got: 4 * i + lane}
  - name: the most images to read and write
    rule: CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS
    requires: has("__opencl_c_read_write_images")
    options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
    let:
      COUNT: min(device.max_read_write_image_args, MOST_OBJECTS - 1)
    source: |
      #define USE(n) write_imagei(picture##n, (int2)0, read_imagei(picture##n, (int2)0) + n + 1);
      kernel void gather(global int4 *out ${each(COUNT, ", read_write image2d_t picture", "")}) {
        ${each(COUNT, "USE(", ") ")}
      }
    do: run_on_images(CL_MEM_READ_WRITE)
    expect: {got: "pixels[i] + i + 1"}
  - name: the most samplers
    description: None has a border, for which a driver may need further samplers of its own.
    rule: CL_DEVICE_MAX_SAMPLERS
    let:
      COUNT: min(device.max_samplers, MOST_OBJECTS - 2)
      MODES: [CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_REPEAT, CL_ADDRESS_MIRRORED_REPEAT, CL_ADDRESS_CLAMP_TO_EDGE]
      # Where each finds 1.3 in a row of eight pixels. The last is not normalized.
      FOUND: [7, 2, 5, 1]
    images:
      row: int4[1][8] = random() with CL_MEM_READ_ONLY, CL_RGBA, CL_SIGNED_INT32
    source: |
      #define USE(n) out[n] = read_imagei(row, how##n, (float2)(1.3f, 0.5f));
      kernel void gather(global int4 *out, read_only image2d_t row ${each(COUNT, ", sampler_t how", "")}) {
        ${each(COUNT, "USE(", ") ")}
      }
    functions:
      kind(n): (n + n / 4 + n / 16) % 4
    steps:
      - call: clSetKernelArg(gather, 1, arg_value = row)
      - for: n in 0..COUNT
        steps:
          - call: how = clCreateSampler(context, if(kind(n) == 3, CL_FALSE, CL_TRUE), MODES[kind(n)], CL_FILTER_NEAREST)
          - call: clSetKernelArg(gather, n + 2, arg_value = how)
      - do: launch(gather, [1], [1])
        expect: {out: "row[0][FOUND[kind(i)]]"}
