description: A SPIR-V module builds, compiles and links as a source does, and devices without the language refuse it.
rule: clCreateProgramWithIL
requires: opencl >= 2.1
source: kernel void square(global int *data) { data[get_global_id(0)] *= data[get_global_id(0)]; }
let:
  takes_il: len(device.il_version) > 0
  junk: uchar[64] = i
cases:
  - name: it builds and runs
    requires: has("SPIR-V")
    buffers: &data
      data: int[8] = i
    steps:
      - call: module = clCreateProgramWithIL(il = spirv(source))
      - call: clBuildProgram(module)
      - &squares
        run: square(data)
        global: 8
        program: module
        expect:
          data: i * i

  - name: it links with a source
    rule: [clCompileProgram, clLinkProgram]
    requires: has("SPIR-V")
    texts:
      caller: |
        int times(int a, int b);
        kernel void square(global int *data) {
          data[get_global_id(0)] = times(data[get_global_id(0)], get_global_id(0));
        }
    buffers: *data
    steps:
      - call: from_il = clCreateProgramWithIL(il = spirv("int times(int a, int b) { return a * b; }"))
      - call: clCompileProgram(from_il)
      - call: from_source = clCreateProgramWithSource(strings = [caller])
      - call: clCompileProgram(from_source)
      - call: module = clLinkProgram(input_programs = [from_source, from_il])
      - *squares

  - name: its binary runs
    rule: CL_PROGRAM_BINARIES
    requires: has("SPIR-V")
    buffers: *data
    steps:
      - call: original = clCreateProgramWithIL(il = spirv(source))
      - call: clBuildProgram(original)
      - call: module = clCreateProgramWithBinary(binaries = original.binaries)
      - call: clBuildProgram(module)
      - *squares

  - name: the module can be queried
    rule: CL_PROGRAM_IL
    requires: has("SPIR-V")
    steps:
      - let:
          bytes: spirv(source)
      - call: module = clCreateProgramWithIL(il = bytes)
        check:
          - len(module.il) == len(bytes)
          - all(module.il[n] == bytes[n] for n in 0..len(bytes))

  - name: a program from source has no module
    rule: CL_PROGRAM_IL
    call: clGetProgramInfo(program, CL_PROGRAM_IL, 0, NULL, &size)
    check: size == 0

  - name: a device without it refuses
    requires: not takes_il
    let:
      # A header, the capabilities Addresses, Linkage and Kernel, and a memory model.
      empty: >-
        uint[14] = [0x07230203, 0x10000, 0, 1, 0, 0x20011, 4, 0x20011, 5, 0x20011, 6, 0x3000E, device.address_bits / 32,
        2]
    call: clCreateProgramWithIL(il = empty)
    # The second is for a module that the driver cannot consume, which is true too.
    error: [CL_INVALID_OPERATION, CL_INVALID_VALUE]

  - name: what is no module
    matrix:
      IL, LENGTH: [['NULL', 64], [junk, 0], [junk, 64]]
    call: clCreateProgramWithIL(context, IL, LENGTH)
    error: [CL_INVALID_VALUE, 'if(takes_il, CL_INVALID_VALUE, CL_INVALID_OPERATION)']

  - name: a NULL context
    call: clCreateProgramWithIL(NULL, junk)
    error: [CL_INVALID_CONTEXT, 'if(takes_il, CL_INVALID_CONTEXT, CL_INVALID_OPERATION)']
