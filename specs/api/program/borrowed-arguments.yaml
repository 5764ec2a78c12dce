description: What a call on a program was given may be overwritten or released as soon as that call returns.
import: making.yaml
texts:
  varying: |
    #ifndef VALUE
    #define VALUE 1
    #endif
    kernel void mark(global int *out) { *out = VALUE; }
  including: |
    #include "value.h"
    kernel void mark(global int *out) { *out = VALUE; }
functions:
  terminated(text): concat(text, hex("00"))
cases:
  - name: the source
    rule: clCreateProgramWithSource
    host:
      text: uchar[len(varying) + 1] = terminated(varying)
    steps:
      - call: made = clCreateProgramWithSource(strings = [text])
      - write: {"text[0..len(varying)]": 35}
        check: made.source == varying
      - call: clBuildProgram(made)
      - do: gives(made, 1)

  - name: the options
    rule: [clBuildProgram, program-build-info-table]
    host:
      given: char[11] = "-D VALUE=7"
    steps:
      - do: create(varying)
      - call: clBuildProgram(made, options = given)
      - write: {given: '"-D VALUE=8"'}
        check: made.build_options == "-D VALUE=7"
      - do: gives(made, 7)
      - call: clBuildProgram(made, options = given)
      - do: gives(made, 8)

  - name: the options of a build with a callback
    rule: clBuildProgram
    host:
      given: char[11] = "-D VALUE=7"
    steps:
      - do: create(varying)
      - call: clBuildProgram(made, options = given, pfn_notify = &finished)
      - write: {given: '"-D VALUE=8"'}
        wait: finished.count == 1
      - do: gives(made, 7)

  - name: the binary
    rule: clCreateProgramWithBinary
    steps:
      - do: create(varying)
      - call: clBuildProgram(made, options = "-D VALUE=7")
        let: {bytes: "made.binaries[0]"}
      - call: store = clCreateBuffer(flags = CL_MEM_COPY_HOST_PTR, host_ptr = bytes)
      - call: mapped = clEnqueueMapBuffer(buffer = store)
      - call: loaded = clCreateProgramWithBinary(lengths = [len(bytes)], binaries = [mapped])
      - write: {mapped: 0}
        call: clBuildProgram(loaded)
      - do: gives(loaded, 7)

  - name: the name of a kernel
    rule: clCreateKernel
    host:
      called: char[5] = "mark"
    steps:
      - do: create(varying)
      - call: clBuildProgram(made)
      - call: mark = clCreateKernel(made, called)
      - write: {called: '"junk"'}
        run: mark(out)
        expect: {out: 1}
        check: mark.function_name == "mark"

  - name: a program that is still being made
    rule: [clReleaseProgram, "${CALL}"]
    matrix:
      CALL: [clBuildProgram, clCompileProgram]
    steps:
      - do: create(varying)
      - call: ${CALL}(made, options = "-D VALUE=8", pfn_notify = &finished)
      - call: clReleaseProgram(made)
        wait: finished.count == 1

  - name: the header of a compile with a callback
    rule: [clCompileProgram, clReleaseProgram]
    requires: opencl >= 1.2
    steps:
      - call: header = clCreateProgramWithSource(strings = ["#define VALUE 7\n"])
      - do: create(including)
      - call: clCompileProgram(made, input_headers = [header], header_include_names = ["value.h"],
          pfn_notify = &finished)
      - call: clReleaseProgram(header)
        wait: finished.count == 1
      - do: link_gives([made], 7)

  - name: the part of a link with a callback
    rule: [clLinkProgram, clReleaseProgram]
    requires: opencl >= 1.2
    steps:
      - do: compile(varying)
      - call: linked = clLinkProgram(input_programs = [made], pfn_notify = &finished)
      - call: clReleaseProgram(made)
        wait: finished.count == 1
      - do: gives(linked, 1)

  - name: a program that only its kernel knows
    rule: [clReleaseProgram, kernel-info-table]
    steps:
      - do: create(varying)
      - call: clBuildProgram(made)
      - call: kernels = clCreateKernelsInProgram(made)
      - call: clReleaseProgram(made)
        let: {mark: "kernels[0]"}
        check: mark.function_name == "mark" && mark.program == made
      - run: mark(out)
        expect: {out: 1}
