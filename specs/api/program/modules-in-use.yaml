description: A program from a module owns a copy of it, and its specialization constants are its own and last.
rule: [clCreateProgramWithIL, clSetProgramSpecializationConstant]
import: making.yaml
requires: opencl >= 2.2 && has("SPIR-V")
texts:
  # llvm-spirv turns calls of this function into specialization constants: the id, then the default.
  special: |
    int __attribute__((overloadable)) __spirv_SpecConstant(int, int);
    kernel void mark(global int *out) { *out = __spirv_SpecConstant(1, 1) + __spirv_SpecConstant(70000, 10); }
setup:
  - let: {bytes: spirv(special)}
  - call: module = clCreateProgramWithIL(il = bytes)
cases:
  - name: the module and a value are overwritten
    host:
      value: int[1] = 40
    steps:
      - call: store = clCreateBuffer(flags = CL_MEM_COPY_HOST_PTR, host_ptr = bytes)
      - call: mapped = clEnqueueMapBuffer(buffer = store)
      - call: module = clCreateProgramWithIL(il = mapped, length = store.size)
      - write: {mapped: 0}
        call: clSetProgramSpecializationConstant(module, 70000, 4, value)
      - write: {value: 0}
        call: clBuildProgram(module)
      - do: gives(module, 41)

  - name: a value serves a second build
    steps:
      - call: clSetProgramSpecializationConstant(module, 70000, spec_value = int(40))
      - for: turn in 0..2
        steps:
          - call: clBuildProgram(module)
          - do: gives(module, 41)

  - name: programs of one module have their own values
    steps:
      - call: other = clCreateProgramWithIL(il = bytes)
      - call: plain = clCreateProgramWithIL(il = bytes)
      - call: clSetProgramSpecializationConstant(module, 70000, spec_value = int(40))
      - call: clSetProgramSpecializationConstant(other, 70000, spec_value = int(50))
      - for: each in [module, other, plain]
        steps:
          - call: clBuildProgram(each)
      - do: gives(module, 41)
      - do: gives(other, 51)
      - do: gives(plain, 11)

  - name: a binary holds the values
    steps:
      - call: clSetProgramSpecializationConstant(module, 70000, spec_value = int(40))
      - call: clBuildProgram(module)
      - call: loaded = clCreateProgramWithBinary(binaries = module.binaries)
      - call: clBuildProgram(loaded)
      - do: gives(loaded, 41)

  - name: it is compiled twice, and options for a source are ignored
    rule: [clCompileProgram, preprocessor-options]
    steps:
      - call: clCompileProgram(module)
      - call: clCompileProgram(module, options = "-D mark=other -I . -w")
      - do: link_gives([module], 11)
        check: len(module.il) == len(bytes)
