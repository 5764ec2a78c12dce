description: clSetKernelArg refuses a value that does not suit the argument's declaration.
rule: clSetKernelArg
source: |
  kernel void takes(global int *buffer, int number, local int *stage, float3 vector) {}
  #ifdef __IMAGE_SUPPORT__
  kernel void pictures(read_only image2d_t from, write_only image2d_t to, sampler_t how) {}
  #endif
buffers:
  data: int[4]
setup:
  - call: takes = clCreateKernel(program, "takes")
cases:
  - name: a NULL kernel
    call: clSetKernelArg(NULL, 1, arg_value = int(1))
    error: CL_INVALID_KERNEL

  - name: an index past the last
    matrix:
      INDEX: [4, UINT_MAX]
    call: clSetKernelArg(takes, INDEX, arg_value = int(1))
    error: CL_INVALID_ARG_INDEX

  - name: the wrong size
    matrix:
      INDEX, SIZE, VALUE:
        half a handle: [0, sizeof(size_t) / 2, data]
        too small: [1, 2, short(1)]
        too large: [1, 8, 'int2(1, 2)']
        zero: [1, 0, int(1)]
        three lanes: [3, 12, 'float3(1, 2, 3)']
    call: clSetKernelArg(takes, INDEX, SIZE, VALUE)
    error: CL_INVALID_ARG_SIZE

  - name: a local argument of no size
    call: clSetKernelArg(takes, 2, 0, NULL)
    error: if(opencl >= 3.1, CL_SUCCESS, CL_INVALID_ARG_SIZE)

  - name: a local argument with a value
    call: clSetKernelArg(takes, 2, arg_value = int(1))
    error: CL_INVALID_ARG_VALUE

  - name: a number without a value
    call: clSetKernelArg(takes, 1, 4, NULL)
    error: CL_INVALID_ARG_VALUE

  - name: a buffer of another context
    requires: opencl >= 3.1
    steps:
      - let: {other: new_context(device)}
      - call: foreign = clCreateBuffer(other, size = 16)
      - call: clSetKernelArg(takes, 0, arg_value = foreign)
        error: [CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT]

  - name: an image or a sampler
    requires:
      - opencl >= 1.2
      - device.image_support
    matrix:
      INDEX, VALUE, ERRORS:
        write-only to read: [0, write_only, CL_INVALID_ARG_VALUE]
        read-only to write: [1, read_only, CL_INVALID_ARG_VALUE]
        3D for 2D: [0, volume, '[CL_INVALID_MEM_OBJECT, CL_INVALID_ARG_VALUE]']
        a buffer: [0, data, '[CL_INVALID_MEM_OBJECT, CL_INVALID_ARG_VALUE]']
        no image: [0, no_object, '[CL_INVALID_MEM_OBJECT, CL_INVALID_ARG_VALUE]']
        no sampler: [2, no_object, '[CL_INVALID_SAMPLER, CL_INVALID_ARG_VALUE]']
    images:
      read_only: uchar4[2][2] with CL_RGBA, CL_UNORM_INT8, CL_MEM_READ_ONLY
      write_only: uchar4[2][2] with CL_RGBA, CL_UNORM_INT8, CL_MEM_WRITE_ONLY
      volume: uchar4[2][2][2] with CL_RGBA, CL_UNORM_INT8, CL_MEM_READ_ONLY
    host:
      no_object: size_t[1] = 0
    let:
      # A valid object of the wrong type is an error from OpenCL 3.1.
      may_accept: opencl < 3.1 && ("${VALUE}" == "volume" || "${VALUE}" == "data")
    steps:
      - call: pictures = clCreateKernel(program, "pictures")
      - when: not may_accept
        call: &set clSetKernelArg(pictures, INDEX, arg_value = VALUE)
        error: ERRORS
      - when: may_accept
        call: *set
        error: [CL_SUCCESS, CL_INVALID_MEM_OBJECT, CL_INVALID_ARG_VALUE]
