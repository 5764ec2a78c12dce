description: One module imports a function and a constant, and another module or a source exports them.
import: lib/kernel.yaml
rule: [clLinkProgram, env:required-capabilities-1.0]
requires: [opencl >= 2.1, device.address_bits == 64, device.compiler_available, device.linker_available]
texts:
  capabilities: OpCapability Linkage
  linkage: Export
  annotations: |
    OpDecorate %scale LinkageAttributes "scale" ${linkage}
    OpDecorate %offset LinkageAttributes "offset" Export
    OpDecorate %offset Constant
  globals: |
    %unary = OpTypeFunction %uint %uint
    %constant_uint = OpTypePointer UniformConstant %uint
    %offset = OpVariable %constant_uint UniformConstant %u7
  helpers: |
    %scale = OpFunction %uint None %unary
    %x = OpFunctionParameter %uint
    %scale_entry = OpLabel
    %scaled = OpIMul %uint %x %u3
    OpReturnValue %scaled
    OpFunctionEnd
  results: OpFunctionCall %uint %scale %a
buffers:
  data: uint[1] = 100
procedures:
  compile(module):
    - call: compiled = clCreateProgramWithIL(il = module)
    - call: clCompileProgram(compiled)
  compile_both():
    - do: compile(file("linked/caller.spv"))
      let: {caller: compiled}
    - do: compile(program.il)
      let: {provider: compiled}
  link_and_call(inputs):
    - call: linked = clLinkProgram(input_programs = inputs)
    - run: call(data)
      program: linked
      expect: {data: 307}
cases:
  - name: two modules
    steps:
      - do: compile_both()
      - do: link_and_call([caller, provider])
      - run: test(out, a, b, c)
        program: linked
        global: COUNT
        expect:
          out: uint(3 * a[j])

  - name: through a library
    steps:
      - do: compile_both()
      - call: archive = clLinkProgram(options = "-create-library", input_programs = [provider])
      - do: link_and_call([archive, caller])

  - name: a source exports
    description: How OpenCL C names its symbols in a module is the driver's choice.
    tags: [advisory]
    steps:
      - do: compile(file("linked/caller.spv"))
      - call: >-
          provider = clCreateProgramWithSource(strings =
          ["constant uint offset = 7; uint scale(uint x) { return 3 * x; }"])
      - call: clCompileProgram(provider)
      - do: link_and_call([compiled, provider])

  - name: an import that nothing exports
    steps:
      - do: compile(file("linked/caller.spv"))
      - call: clLinkProgram(input_programs = [compiled])
        error: CL_LINK_PROGRAM_FAILURE

  - name: a definition that two modules repeat
    rule: cl_khr_spirv_linkonce_odr
    requires: has("cl_khr_spirv_linkonce_odr")
    texts:
      capabilities: OpCapability Linkage OpExtension "SPV_KHR_linkonce_odr"
      linkage: LinkOnceODR
    steps:
      - do: compile_both()
      - do: compile(file("linked/once.spv"))
      - do: link_and_call([caller, compiled, provider])
