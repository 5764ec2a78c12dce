description: >-
  A query of a text that is given a place for its answer, but no room or a single byte, is refused and writes nothing
  outside that room. A driver that cuts the text short must not put its closing zero before the start.
rule: ${GET}
matrix:
  GET, OBJECT, QUERY:
    platform: [clGetPlatformInfo, platform, CL_PLATFORM_VERSION]
    device: [clGetDeviceInfo, device, CL_DEVICE_VERSION]
    program: [clGetProgramInfo, unbuilt, CL_PROGRAM_SOURCE]
    build: [clGetProgramBuildInfo, "program, device", CL_PROGRAM_BUILD_OPTIONS]
    kernel: [clGetKernelInfo, idle, CL_KERNEL_FUNCTION_NAME]
tags: ${if("${GET}" == "clGetProgramBuildInfo" || "${GET}" == "clGetKernelInfo", "slow", "quick")}
source: kernel void idle(global int *out) {}
options: -D UNUSED
host:
  around: uchar[256] = 200
steps:
  - call: unbuilt = clCreateProgramWithSource(strings = [source])
  - when: '"${GET}" == "clGetKernelInfo"'
    call: idle = clCreateKernel(program, "idle")
  - for: room in [0, 1]
    steps:
      - call: ${GET}(${OBJECT}, QUERY, room, address(around[16]))
        error: CL_INVALID_VALUE
        expect:
          around: if(i >= 16 && i < 16 + room, _, 200)
