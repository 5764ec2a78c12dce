description: >-
  Every kernel of a file checks its own results as one work-item, and prints that it passed or what was wrong.
  Afterwards everything can be released and the compiler unloaded.
rule: [c:built-in-functions, c:printf, clCreateKernelsInProgram, clUnloadPlatformCompiler]
requires: opencl >= 1.2
source_file: self-check/${FILE}.cl
options: -I self-check/include
steps:
  - call: kernels = clCreateKernelsInProgram()
    check: len(kernels) == KERNELS
  - for: each in kernels
    steps:
      - run: each()
        stdout: |
          ${each.function_name} passed
  - call: clFinish()
    check: len(lines(stdout)) == KERNELS
  - for: each in kernels
    steps:
      - call: clReleaseKernel(each)
  - call: clReleaseProgram()
  - call: clReleaseCommandQueue()
  - call: clReleaseContext()
  - call: clUnloadPlatformCompiler()
cases:
  - name: built-in
    matrix:
      FILE, KERNELS:
        - [sizeof, 2]
        - [as_type, 2]
        - [convert_type, 2]
        - [bitselect, 2]
        - [fabs, 2]
        - [hadd, 2]
        - [rotate, 2]

  - name: OpenCL C 2.0
    rule: [c:blocks, c:printf]
    requires: has("CL2.0")
    matrix:
      FILE, KERNELS: [[blocks, 2]]
    options: -I self-check/include -cl-std=CL2.0
