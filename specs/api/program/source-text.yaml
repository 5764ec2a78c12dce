description: A source is taken as it is, whatever its line ends and comments hold, and even if it has no kernel.
rule: clCreateProgramWithSource
import: making.yaml
cases:
  - name: unusual characters
    let:
      TEXT: >-
        concat("// ", hex("c3a9 e282ac"), " %s %n %d \"'`$(x)\r\n#define VALUE 4\\\r\n2\r\n",
        "kernel\tvoid mark(global int *out) { *out = VALUE % 100; }\r\n// No line end follows.")
    steps:
      - call: made = clCreateProgramWithSource(strings = [TEXT], lengths = [len(TEXT)])
      - call: clBuildProgram(made)
      - do: gives(made, 42)

  - name: it is told unchanged after a build
    rule: program-info-table
    texts:
      text: "  // 100%s\r\nkernel void mark(global int *out) { *out = VALUE; }\n\n"
    steps:
      - do: create(text)
      - call: clBuildProgram(made, options = "-D VALUE=7")
        check: made.source == text

  - name: a program from a binary tells its source or none
    rule: program-info-table
    source: kernel void mark(global int *out) { *out = 7; }
    steps:
      - call: loaded = clCreateProgramWithBinary(binaries = program.binaries)
      - call: clBuildProgram(loaded)
      - call: clGetProgramInfo(loaded, CL_PROGRAM_SOURCE, 0, NULL, &size)
        check: size <= 1 || size == len(source) + 1

  - name: kernels in comments and disabled lines are none
    rule: program-info-table
    requires: opencl >= 1.2
    source: |
      // kernel void commented(void) {}
      #if 0
      kernel void disabled(void) {}
      #endif
      #define MAKE(name) kernel void name##rk(global int *out)
      MAKE(ma);
      __attribute__((noinline)) int kernel_helper(int x) { return x + 1; }
      MAKE(ma) { *out = kernel_helper(6); }
    steps:
      - check: [program.num_kernels == 1, program.kernel_names == "mark"]
      - do: gives(program, 7)

  - name: a program without kernels lists none
    rule: program-info-table
    requires: opencl >= 1.2
    source: int helper(int x) { return x + 1; }
    check: [program.num_kernels == 0, program.kernel_names == ""]

  - name: headers in angle brackets, one inside the other
    rule: clCompileProgram
    requires: opencl >= 1.2
    steps:
      - call: outer = clCreateProgramWithSource(strings = ["#include <deep/inner.h>\n"])
      - call: inner = clCreateProgramWithSource(strings = ["#define VALUE 7\n"])
      - do: create("#include <outer.h>\nkernel void mark(global int *out) { *out = VALUE; }")
      - call: clCompileProgram(made, input_headers = [outer, inner], header_include_names = ["outer.h", "deep/inner.h"])
      - do: link_gives([made], 7)

  - name: a kernel calls one of another part
    rule: clLinkProgram
    requires: opencl >= 1.2
    steps:
      - do: compile("kernel void inner(global int *out, int value) { *out = value; }")
        let: {callee: made}
      - do: compile("kernel void inner(global int *, int); kernel void mark(global int *out) { inner(out, 7); }")
      - do: link_gives([made, callee], 7)
        check: linked.num_kernels == 2

  - name: parts keep their own options and private tables
    rule: clLinkProgram
    requires: opencl >= 1.2
    texts:
      part: |
        static constant uint table[2] = {1, VALUE};
        uint NAME(uint n) { return table[n & 1]; }
    steps:
      - call: tens = clCreateProgramWithSource(strings = [part])
      - call: ones = clCreateProgramWithSource(strings = [part])
      - call: clCompileProgram(tens, options = "-D NAME=tens -D VALUE=40 -cl-opt-disable")
      - call: clCompileProgram(ones, options = "-D NAME=ones -D VALUE=2")
      - do: compile("uint tens(uint), ones(uint); kernel void mark(global uint *out) { *out = tens(1) + ones(1); }")
      - do: link_gives([tens, made, ones], 42)
