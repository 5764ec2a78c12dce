description: What the extensions for modules add to the API can be used.
import: lib/kernel.yaml
cases:
  - name: the extension's function makes a program
    rule: clCreateProgramWithILKHR
    requires: has("cl_khr_il_program")
    steps:
      - call: bytes = clGetProgramInfo(program, CL_PROGRAM_IL_KHR)
      - call: module = clCreateProgramWithILKHR(il = bytes)
      - call: clBuildProgram(module)
      - run: test(out, a, b, c)
        program: module
        global: COUNT
        expect:
          out: a[j]
        check: module.il_khr == bytes

  - name: the extension's function refuses
    rule: clCreateProgramWithILKHR
    requires: has("cl_khr_il_program")
    matrix:
      IL, LENGTH: {no module: ["NULL", 64], no length: [junk, 0], what is no module: [junk, 64]}
    let:
      junk: uchar[64] = i
    call: clCreateProgramWithILKHR(context, IL, LENGTH)
    error: CL_INVALID_VALUE

  - name: a module declares all that the device lists
    rule: [cl_khr_spirv_queries, env:opencl_extensions]
    requires: [has("cl_khr_spirv_queries"), len(device.spirv_extensions_khr) > 0]
    let:
      sets: device.spirv_extended_instruction_sets_khr
    texts:
      version: "1.4"
      capabilities: |
        ${join(["OpExtension \"${name}\"" for name in device.spirv_extensions_khr], "\n")}
        ${join(["%set${n} = OpExtInstImport \"${sets[n]}\"" for n in 0..len(sets)], "\n")}
    expect:
      out: a[j]
