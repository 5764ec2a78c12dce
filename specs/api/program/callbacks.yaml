description: A build's callback sees the outcome and can use it, and belongs to that one build.
rule: [clBuildProgram, callback-functions]
timeout: 2m
import: making.yaml
texts:
  varying: |
    #ifndef VALUE
    #define VALUE 1
    #endif
    kernel void mark(global int *out) { *out = VALUE; }
setup:
  - do: create(varying)
cases:
  - name: it sees a success
    rule: ${CALL}
    matrix: &calls
      CALL: [clBuildProgram, clCompileProgram]
    steps:
      - call: ${CALL}(made, options = "-D VALUE=7", pfn_notify = &finished)
        callback:
          - check: made.build_status == CL_BUILD_SUCCESS && made.build_options == "-D VALUE=7"
      - wait: finished.count == 1

  - name: it sees a failure and its log
    rule: ${CALL}
    matrix: *calls
    steps:
      - call: ${CALL}(made, options = "-D VALUE=undeclared", pfn_notify = &finished)
        error: any
        callback:
          - check: made.build_status == CL_BUILD_ERROR && len(made.build_log) > 0
      - wait: finished.count == 1

  - name: it sees a link
    rule: clLinkProgram
    requires: opencl >= 1.2
    steps:
      - call: clCompileProgram(made)
      - call: clLinkProgram(input_programs = [made], pfn_notify = &finished)
        callback:
          - call: status = clGetProgramBuildInfo(finished.object, device, CL_PROGRAM_BUILD_STATUS)
            check: status == CL_BUILD_SUCCESS
      - wait: finished.count == 1

  - name: it makes a kernel
    steps:
      - call: clBuildProgram(made, options = "-D VALUE=7", pfn_notify = &finished)
        callback:
          - call: early = clCreateKernel(made, "mark")
          - call: clSetKernelArg(early, 0, arg_value = out)
          - call: clEnqueueTask(queue, early)
      - wait: finished.count == 1
        expect: {out: 7}

  - name: each call has its own
    rule: ${CALL}
    matrix: *calls
    steps:
      - call: ${CALL}(made, options = "-D VALUE=7", pfn_notify = &first)
        wait: first.count == 1
      # A cache may answer this one.
      - call: ${CALL}(made, options = "-D VALUE=7", pfn_notify = &second)
        wait: second.count == 1
      - call: ${CALL}(made, options = "-D VALUE=8")
        check: first.count == 1 && second.count == 1

  - name: a binary's build calls back
    steps:
      - call: clBuildProgram(made, options = "-D VALUE=7")
      - call: loaded = clCreateProgramWithBinary(binaries = made.binaries)
      - call: clBuildProgram(loaded, pfn_notify = &finished)
        wait: finished.count == 1
        check: finished.object == loaded
      - do: gives(loaded, 7)

  - name: a library's link calls back
    rule: clLinkProgram
    requires: opencl >= 1.2
    steps:
      - call: clCompileProgram(made)
      - call: library = clLinkProgram(options = "-create-library", input_programs = [made], pfn_notify = &finished)
        wait: finished.count == 1
        check: finished.object == library && library.binary_type == CL_PROGRAM_BINARY_TYPE_LIBRARY

  - name: two builds are under way at once
    steps:
      - call: other = clCreateProgramWithSource(strings = [varying])
      - call: clBuildProgram(made, options = "-D VALUE=7", pfn_notify = &first)
      - call: clBuildProgram(other, options = "-D VALUE=8", pfn_notify = &second)
        wait: first.count == 1 && second.count == 1
        check: first.object == made && second.object == other
      - do: gives(made, 7)
      - do: gives(other, 8)
