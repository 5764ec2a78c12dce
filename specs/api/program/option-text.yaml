description: Options reach the compiler whole and unchanged, however long they are and whatever they look like.
rule: [compiler-options, preprocessor-options]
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
let:
  # About 70,000 characters, and fewer macros than C99 lets a compiler refuse.
  MANY: join(["-D ONE_OF_A_GREAT_MANY_MACROS_WITH_NAMES_OF_SOME_LENGTH_${n}=${n}" for n in 0..1100], " ")
  LONG: join([1 for n in 0..1500], "+")
cases:
  - name: many, in two builds that differ only at the end
    steps:
      - for: value in [7, 8]
        steps:
          - do: create(varying)
          - call: clBuildProgram(made, options = "${MANY} -D VALUE=${value}")
          - do: gives(made, value)

  - name: many, of which each counts
    steps:
      - do: create(concat("kernel void mark(global int *out) { *out = ", join(["M${n}" for n in 0..400], "+"), "; }"))
      - call: clBuildProgram(made, options = join(["-D M${n}=${n}" for n in 0..400], " "))
      - do: gives(made, 399 * 200)

  - name: many are recorded
    rule: program-build-info-table
    steps:
      - do: create(varying)
      - call: clBuildProgram(made, options = "${MANY} -D VALUE=7")
        let: {same: 'made.build_options == "${MANY} -D VALUE=7"'}
        check: same

  - name: many in a compile
    rule: [clCompileProgram, preprocessor-options]
    requires: opencl >= 1.2
    steps:
      - do: create(varying)
      - call: clCompileProgram(made, options = "${MANY} -D VALUE=7")
      - do: link_gives([made], 7)

  - name: many in a link
    rule: linker-options
    requires: opencl >= 1.2
    steps:
      - do: compile(varying)
      - call: library = clLinkProgram(options = "${join([" " for n in 0..5000], "")}-create-library",
          input_programs = [made])
        check: library.binary_type == CL_PROGRAM_BINARY_TYPE_LIBRARY

  - name: a definition
    matrix:
      TEXT, RESULT:
        long-with-equals-signs: ['concat("(2==2)+", LONG, "+(3>=4)")', 1501]
        with-signs-of-a-shell: ['"(1<<3|2&3)*(~0?2:1)%32;"', 20]
        like-other-options: ['"9;int/**/w=1,g=2,cl=3,I=4,D=5;*out=*out-w-g-cl-I-D"', -6]
    steps:
      - do: create(varying)
      - call: clBuildProgram(made, options = concat("-D VALUE=", TEXT))
      - do: gives(made, RESULT)

  - name: an empty definition, and names like those of options
    steps:
      - do: create("kernel void mark(global int *out) { EMPTY *out = D + 10 * I + 100 * Werror EMPTY; }")
      - call: clBuildProgram(made, options = "-D EMPTY= -D D=2 -D I -D Werror=3")
      - do: gives(made, 312)

  - name: only spaces
    steps:
      - do: create(varying)
      - call: clBuildProgram(made, options = "   ")
      - do: gives(made, 1)

  - name: all the old options at once, twice over
    let:
      ALL: >-
        "-cl-single-precision-constant -cl-denorms-are-zero -cl-opt-disable -cl-mad-enable -cl-no-signed-zeros
        -cl-unsafe-math-optimizations -cl-finite-math-only -cl-fast-relaxed-math -w -Werror"
    steps:
      - do: create(varying)
      - call: clBuildProgram(made, options = "${ALL} ${ALL} -D VALUE=7")
      - do: gives(made, 7)

  - name: the old options in a compile
    rule: [clCompileProgram, compiler-options]
    requires: opencl >= 1.2
    steps:
      - do: create(varying)
      - call: >-
          clCompileProgram(made, options = "-cl-single-precision-constant -cl-denorms-are-zero -cl-opt-disable
          -cl-mad-enable -cl-no-signed-zeros -cl-unsafe-math-optimizations -cl-finite-math-only -cl-fast-relaxed-math
          -w -Werror -cl-std=CL1.1 -D VALUE=7")
      - do: link_gives([made], 7)

  - name: a wrong one among right ones
    rule: clBuildProgram
    matrix:
      OPTIONS: {last: -w -D VALUE=7 -cl-no-such-option, longer-than-a-right-one: -cl-mad-enabled}
    steps:
      - do: create(varying)
      - call: clBuildProgram(made, options = "${OPTIONS}")
        error: [CL_INVALID_BUILD_OPTIONS, CL_BUILD_PROGRAM_FAILURE]

  - name: a folder whose name holds options
    steps:
      - save: {a-g-w-cl-opt-disable-D-I-create-library/value.h: "#define VALUE 7"}
        do: create(including)
      - call: clBuildProgram(made, options = "-I ${scratch}/a-g-w-cl-opt-disable-D-I-create-library")
      - do: gives(made, 7)

  - name: many folders, of which the first to have the header counts
    steps:
      - save: {f50/value.h: "#define VALUE 7", f51/value.h: "#define VALUE 8", f6/other.h: ""}
        do: create(including)
      - call: clBuildProgram(made, options = join(["-I ${scratch}/f${n}" for n in 0..52], " "))
      - do: gives(made, 7)
      - do: create(including)
      - call: clBuildProgram(made, options = join(["-I ${scratch}/f${51 - n}" for n in 0..52], " "))
      - do: gives(made, 8)
