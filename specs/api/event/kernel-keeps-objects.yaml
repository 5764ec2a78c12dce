description: A pending launch keeps each memory object and sampler among its arguments alive, and lets it go afterwards.
import: lib/delays.yaml
requires: opencl >= 1.2
rule: clReleaseMemObject
timeout: 30s
matrix:
  OBJECT: [data, part, picture, canvas, how]
source: |
  kernel void gather(global const int4 *data, global const int4 *part, global int4 *seen
  #if ${if(device.image_support, 1, 0)}
                     , read_only image2d_t picture, write_only image2d_t canvas, sampler_t how) {
    seen[2] = read_imagei(picture, how, (int2)(-3, 0));
    write_imagei(canvas, (int2)(0, 0), (int4)(9));
  #else
                     ) {
  #endif
    seen[0] = *data;
    seen[1] = *part;
  }
let:
  format: cl_image_format(CL_RGBA, CL_SIGNED_INT32)
  plane: cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 2, 2)
  is_sampler: '"${OBJECT}" == "how"'
host:
  pixels: int4[4] = 30 + i
  rubbish: int4[4] = -1
buffers:
  data: int4[4] = 10 + i
  parent: int4[4] = 20 + i
  seen: int4[3] = 30
steps:
  - requires: device.image_support || "${OBJECT}" == "data" || "${OBJECT}" == "part"
    call: part = clCreateSubBuffer(parent, buffer_create_info = cl_buffer_region(0, 16))
  - call: clFinish()
  - call: clReleaseMemObject(parent)
  - call: gather = clCreateKernel(program, "gather")
  - for: at in 0..3
    steps:
      - call: clSetKernelArg(gather, at, arg_value = [data, part, seen][at])
  - when: device.image_support
    steps:
      - write: {"seen[2]": 0}
        call: picture = clCreateImage(context, CL_MEM_COPY_HOST_PTR, format, plane, pixels)
      - call: canvas = clCreateImage(context, 0, format, plane)
      - call: how = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST)
      - for: at in 3..6
        steps:
          - call: clSetKernelArg(gather, at, arg_value = [picture, canvas, how][at - 3])
  - do: delay(queue)
  - call: clEnqueueNDRangeKernel(queue, gather, global_work_size = [1])
  - call: clReleaseKernel(gather)
  - when: is_sampler
    steps:
      - call: clReleaseSampler(sampler = ${OBJECT})
      - call: clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST)
  - when: not is_sampler
    steps:
      - call: clSetMemObjectDestructorCallback(memobj = ${OBJECT}, pfn_notify = &destroyed)
      - call: clReleaseMemObject(memobj = ${OBJECT})
        let: {early: destroyed.count}
        check: early == 0 || busy.command_execution_status == CL_COMPLETE
      - call: clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, host_ptr = rubbish)
  - do: resume()
    expect: {seen: 10 * (i + 1)}
  - when: not is_sampler
    call: clFinish()
    wait: destroyed.count == 1
