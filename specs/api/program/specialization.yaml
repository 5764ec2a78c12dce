description: A specialization constant has its default, or the latest value that was set before the build.
rule: clSetProgramSpecializationConstant
requires: opencl >= 2.2
# llvm-spirv turns calls of this function into specialization constants: the id, then the default.
source: |
  int __attribute__((overloadable)) __spirv_SpecConstant(int, int);
  float __attribute__((overloadable)) __spirv_SpecConstant(int, float);
  ${WIDEST} __attribute__((overloadable)) __spirv_SpecConstant(int, ${WIDEST});
  bool __attribute__((overloadable)) __spirv_SpecConstant(int, bool);
  kernel void report(global ${WIDEST} *out) {
    out[0] = __spirv_SpecConstant(1, 10);
    out[1] = __spirv_SpecConstant(2, 20.0f);
    out[2] = __spirv_SpecConstant(3, (${WIDEST})30);
    out[3] = __spirv_SpecConstant(4, (bool)false) ? 41 : 40;
  }
let:
  WIDEST: if(has(long), long, int)
buffers:
  out: WIDEST[4]
setup:
  - requires: has("SPIR-V")
    call: module = clCreateProgramWithIL(il = spirv(source))
cases:
  - name: the defaults
    steps:
      - call: clBuildProgram(module)
      - run: report(out)
        program: module
        expect:
          out: [10, 20, 30, 40]

  - name: each type
    steps:
      - call: clSetProgramSpecializationConstant(module, 1, spec_value = int(-11))
      - call: clSetProgramSpecializationConstant(module, 2, spec_value = float(22))
      - call: clSetProgramSpecializationConstant(module, 3, spec_value = WIDEST(1 << (WIDEST.bits - 2)))
      - call: clSetProgramSpecializationConstant(module, 4, spec_value = uchar(1))
      - call: clBuildProgram(module)
      - run: report(out)
        program: module
        expect:
          out: [-11, 22, 1 << (WIDEST.bits - 2), 41]

  - name: the latest value counts
    steps:
      - call: clSetProgramSpecializationConstant(module, 1, spec_value = int(11))
      - call: clSetProgramSpecializationConstant(module, 1, spec_value = int(12))
      - call: clBuildProgram(module)
      - run: report(out)
        program: module
        expect:
          out: [12, 20, 30, 40]

  - name: a second build takes a new value
    steps:
      - call: clBuildProgram(module)
      - call: clSetProgramSpecializationConstant(module, 3, spec_value = WIDEST(33))
      - call: clBuildProgram(module)
      - run: report(out)
        program: module
        expect:
          out: [10, 20, 33, 40]

  - name: an unknown id
    call: clSetProgramSpecializationConstant(module, 99, spec_value = int(1))
    error: CL_INVALID_SPEC_ID

  - name: the wrong size
    call: clSetProgramSpecializationConstant(module, 1, spec_value = short(1))
    error: CL_INVALID_VALUE

  - name: a NULL value
    call: clSetProgramSpecializationConstant(module, 1, 4, NULL)
    error: CL_INVALID_VALUE

  - name: a program from source
    setup:
      - call: plain = clCreateProgramWithSource(strings = ["kernel void idle() {}"])
    call: clSetProgramSpecializationConstant(plain, 1, spec_value = int(1))
    error: [CL_INVALID_PROGRAM, 'if(has("SPIR-V"), CL_INVALID_PROGRAM, CL_INVALID_OPERATION)']

  - name: a NULL program
    setup: []
    call: clSetProgramSpecializationConstant(NULL, 1, spec_value = int(1))
    error: [CL_INVALID_PROGRAM, 'if(has("SPIR-V"), CL_INVALID_PROGRAM, CL_INVALID_OPERATION)']
