description: Names, lines and sources are accepted, and change nothing.
import: lib/kernel.yaml
cases:
  - name: names and lines
    rule: [env:_source_language_encoding, "${SPIRV}#OpLine"]
    texts:
      version: "1.1"
      annotations: |
        %file = OpString "größe.cl"
        OpSourceExtension "cl_khr_byte_addressable_store"
        OpSource OpenCL_C 0x10200 %file
        OpName %a "same"
        OpName %b "same"
        OpName %sum ""
        OpMemberName %Pair 1 "second"
        OpModuleProcessed "assembled"
      globals: "%Pair = OpTypeStruct %uint %uint"
      body: |
        OpLine %file 70000 3
        %sum = OpIAdd %uint %a %b
        OpNoLine
      results: "%sum"
    expect:
      out: uint(a[j] + b[j])

  - name: the text of the source
    rule: [env:_source_language_encoding, "${SPIRV}#OpSourceContinued"]
    texts:
      annotations: |
        %file = OpString "test.cl"
        OpSource OpenCL_C 0x10200 %file "kernel void "
        OpSourceContinued "test() {}"
    expect:
      out: a[j]

  - name: a kernel has its entry point's name, and not its function's
    rule: [env:_kernels, "${SPIRV}#OpName"]
    texts: {annotations: OpName %test "another"}
    expect:
      out: a[j]

  - name: a line among the types
    rule: ${SPIRV}#OpLine
    texts:
      annotations: '%file = OpString "test.cl"'
      globals: |
        OpLine %file 1 1
        %Pair = OpTypeStruct %uint %uint
        OpNoLine
    expect:
      out: a[j]
