description: A device without a compiler, a linker or images refuses their calls with the error that says so.
texts:
  idle: kernel void idle() {}
cases:
  - name: no compiler
    rule: ${CALL}
    matrix:
      CALL, SINCE: {build: [clBuildProgram, 1.0], compile: [clCompileProgram, 1.2]}
    requires: [opencl >= SINCE, not device.compiler_available]
    steps:
      - call: made = clCreateProgramWithSource(strings = [idle])
      - call: ${CALL}(made)
        error: CL_COMPILER_NOT_AVAILABLE

  - name: no linker
    rule: clLinkProgram
    requires: [opencl >= 1.2, not device.linker_available]
    steps:
      - call: made = clCreateProgramWithSource(strings = [idle])
      # Without a compiler there is no object to link, which is an error too.
      - call: clLinkProgram(input_programs = [made])
        error: [CL_LINKER_NOT_AVAILABLE, CL_INVALID_OPERATION]

  - name: no images
    rule: ${CALL}
    matrix:
      CALL, SINCE, SHAPE:
        any: [clCreateImage, 1.2, image_desc = plane]
        properties: [clCreateImageWithProperties, 3.0, image_desc = plane]
        2D: [clCreateImage2D, 1.0, "image_width = 4, image_height = 4"]
        3D: [clCreateImage3D, 1.0, "image_width = 4, image_height = 4, image_depth = 4"]
    requires: [opencl >= SINCE, not device.image_support]
    let:
      plane: cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 4, 4)
    call: made = ${CALL}(image_format = cl_image_format(CL_RGBA, CL_UNORM_INT8), ${SHAPE})
    error: CL_INVALID_OPERATION
    check: made == NULL

  - name: no samplers
    rule: ${CALL}
    matrix:
      CALL, SINCE, ARGUMENTS:
        plain: [clCreateSampler, 1.0, "context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST"]
        properties: [clCreateSamplerWithProperties, 2.0, "context, NULL"]
    requires: [opencl >= SINCE, not device.image_support]
    call: made = ${CALL}(${ARGUMENTS})
    error: CL_INVALID_OPERATION
    check: made == NULL
