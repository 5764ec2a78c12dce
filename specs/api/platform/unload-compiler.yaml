description: Unloading the compiler is only a hint. Built programs still run, and later builds still work.
source: kernel void mark(global int *out) { *out = 42; }
cases:
  - name: programs run and build afterwards
    rule: ${UNLOAD}
    matrix:
      UNLOAD, SINCE:
        clUnloadCompiler: [clUnloadCompiler, 1.0]
        clUnloadPlatformCompiler: [clUnloadPlatformCompiler, 1.2]
    requires: opencl >= SINCE
    buffers:
      before: int[1]
      after: int[1]
    steps:
      - call: mark = clCreateKernel(kernel_name = "mark")
      - call: ${UNLOAD}()
      - run: mark(before)
      - call: later = clCreateProgramWithSource(strings = [source])
      - call: clBuildProgram(later)
      - call: mark = clCreateKernel(later, "mark")
      - run: mark(after)
        expect:
          before: 42
          after: 42
