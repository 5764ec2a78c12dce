description: The compiler may be unloaded between any two steps in the making of a program.
rule: clUnloadPlatformCompiler
import: ../program/making.yaml
requires: opencl >= 1.2
texts:
  text: kernel void mark(global int *out) { *out = 7; }
cases:
  - name: around a compile and a link
    steps:
      - do: create(text)
      - &unload
        call: clUnloadPlatformCompiler()
      - call: clCompileProgram(made)
      - *unload
      - *unload
      - call: linked = clLinkProgram(input_programs = [made])
      - *unload
      - do: gives(linked, 7)

  - name: before the queries, the binary and a second build
    steps:
      - do: create(text)
      - call: clBuildProgram(made, options = "-w")
      - *unload
      - check: [made.build_options == "-w", made.kernel_names == "mark"]
      - call: loaded = clCreateProgramWithBinary(binaries = made.binaries)
      - *unload
      - call: clBuildProgram(loaded)
      - call: clBuildProgram(made)
      - do: gives(loaded, 7)
      - do: gives(made, 7)
