description: A program's variables belong to one build of one program, and are shared by all its kernels and parts.
rule: c:global-or-global
import: making.yaml
requires: has("__opencl_c_program_scope_global_variables")
texts:
  language: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
  counting: |
    global int counter = 10, unset;
    global int *global pointer = &counter;
    kernel void mark(global int *out) { *out = ++*pointer + 100 * unset++; }
setup:
  - do: create(counting)
  - call: clBuildProgram(made, options = language)
  - do: gives(made, 11)
cases:
  - name: a new kernel object goes on
    do: gives(made, 112)

  - name: another program of the same source starts afresh
    steps:
      - let: {first: made}
      - do: create(counting)
      - call: clBuildProgram(made, options = language)
      - do: gives(made, 11)
      - do: gives(first, 112)

  - name: a binary holds the initial values
    steps:
      - call: loaded = clCreateProgramWithBinary(binaries = made.binaries)
      - call: clBuildProgram(loaded)
      - do: gives(loaded, 11)
      - do: gives(loaded, 112)

  - name: a build with other options starts afresh
    steps:
      - call: clBuildProgram(made, options = "${language} -D counter=renamed")
      - do: gives(made, 11)

  - name: parts share them, and each link has its own
    rule: [c:global-or-global, clLinkProgram]
    setup: []
    steps:
      - do: create("global int counter = 10; void advance(void) { counter++; }")
        let: {defining: made}
      - do: >-
          create("extern global int counter; void advance(void);
          kernel void mark(global int *out) { advance(); *out = counter; }")
      - call: clCompileProgram(defining, options = language)
      - call: clCompileProgram(made, options = language)
      - do: link_gives([made, defining], 11)
      - do: gives(linked, 12)
      - do: link_gives([made, defining], 11)
