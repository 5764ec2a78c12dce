description: >-
  In C++ for OpenCL, the constructors of program-scope objects run before the first kernel, only once, and as a single
  work-item.
rule: [cl_ext_cxx_for_opencl, _program_initialization_and_clean_up_kernels]
requires:
  - has("__opencl_c_program_scope_global_variables")
  - '"${VIA}" == "source" || has("SPIR-V_1.2")'
matrix:
  VIA: [source, spirv]
via: ${VIA}
options: -cl-std=CLC++
texts:
  probe: |
    template <int N> int number() { return N; }
    kernel void probe(global int *out) { *out = number<1>(); }
# Some drivers compile the language without advertising it, so ask the compiler.
setup:
  - when: '"${VIA}" == "source" && not has("CLC++")'
    for: once in 0..1
    steps:
      - call: trial = clCreateProgramWithSource(strings = [probe])
      - call: clBuildProgram(trial, options = "-cl-std=CLC++")
        error: any
      - requires: trial.build_status == CL_BUILD_SUCCESS
  # Only OpenCL 2.2 must run a module's constructors. Any other driver promises it by reporting them.
  - when: '"${VIA}" == "spirv" && opencl != 2.2'
    for: once in 0..1
    steps:
      - requires: opencl >= 3.0
        call: trial = clCreateProgramWithIL(il = spirv(source, "-cl-std=CLC++"))
        error: any
      - requires: trial != NULL
        call: clBuildProgram(trial)
        error: any
      - requires: [trial.build_status == CL_BUILD_SUCCESS, trial.scope_global_ctors_present]
cases:
  - name: one runs before the first kernel
    source: |
      struct Square {
        int area;
        Square(int side) { area = side * side; }
      };
      global Square square(7);
      kernel void peek(global int *out) { *out = square.area; }
    buffers:
      out: int[1]
    run: peek(out)
    expect:
      out: 49

  - name: several run in order, those of templates too
    source: |
      global int constructed;
      struct Ticket {
        int number;
        Ticket() { number = ++constructed; }
      };
      template <typename T, int SCALE> struct Scaled {
        T value;
        Scaled(T start) { value = start * SCALE + ++constructed; }
      };
      global Ticket first;
      global Scaled<int, 10> second(4);
      global Ticket third;
      global Scaled<short, 100> fourth(5);
      kernel void peek(global int *out) {
        out[0] = first.number;
        out[1] = second.value;
        out[2] = third.number;
        out[3] = fourth.value;
        out[4] = constructed;
      }
    buffers:
      out: int[5]
    run: peek(out)
    expect:
      out: [1, 42, 3, 504, 4]

  - name: they run only once
    source: |
      global int constructed;
      struct Cells {
        int values[4];
        Cells() {
          constructed++;
          for (int n = 0; n < 4; n++) values[n] = -1;
        }
      };
      global Cells cells;
      kernel void store(int base) { cells.values[get_global_id(0)] = base + get_global_id(0); }
      kernel void peek(global int *out, global int *runs) {
        out[get_global_id(0)] = cells.values[get_global_id(0)];
        runs[get_global_id(0)] = constructed;
      }
    buffers:
      out: int[4]
      runs: int[4]
    steps:
      - run: store(int(20))
        global: 4
      - for: launch in 0..4
        steps:
          - write:
              out: poison
              runs: poison
            run: peek(out, runs)
            global: 4
            expect:
              out: 20 + i
              runs: 1

  - name: they run in a range of one work-item
    source: |
      struct Range {
        int sizes[3];
        Range() {
          for (uint axis = 0; axis < 3; axis++) sizes[axis] = get_global_size(axis);
        }
      };
      global Range range;
      kernel void peek(global int *out) {
        if (get_global_id(1) == 0 && get_global_id(2) == 0) out[get_global_id(0)] = range.sizes[get_global_id(0)];
      }
    buffers:
      out: int[3]
    run: peek(out)
    global: [3, 4, 5]
    expect:
      out: 1
