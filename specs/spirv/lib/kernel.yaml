library: true
description: >-
  A module with one kernel, test(out, a, b, c), whose parts a case gives as texts. A work-item finds its own elements of
  the inputs in %a, %b and %c. Each line of `results` is an id, or an instruction without its result's id, and its value
  is stored in a row of `out`, a Boolean as 1 or 0. row("word") is the first line that has that word.
requires: has("SPIR-V")
let:
  SPIRV: '"https://registry.khronos.org/SPIR-V/specs/unified1/SPIRV.html"'
  STD: '"https://registry.khronos.org/SPIR-V/specs/unified1/OpenCL.ExtendedInstructionSet.100.html"'
  IN: uint
  OUT: IN
  COUNT: 16
  ROWS: len(lines(results))
  HALF: IN.scalar == half || OUT.scalar == half
  DOUBLE: IN.scalar == double || OUT.scalar == double
functions:
  row(word): min(if(matches(lines(results)[n], concat("\\b", word, "\\b")), n, ROWS) for n in 0..ROWS)
  only(condition, text): if(condition, text, "")
  repeated(text, times): join([text for n in 0..times], " ")
  vectors(type): join(["%${type}${n} = OpTypeVector %${type} ${n}" for n in [2, 3, 4, 8, 16]], "\n")
  filled(name, type, scalar): >-
    if(type.lanes == 1, "%${name} = OpConstant %${type} ${scalar}",
    concat("%${name}_lane = OpConstant %${type.scalar} ${scalar}\n%${name} = OpConstantComposite %${type} ",
    repeated("%${name}_lane", type.lanes)))
  stored(n, line): >-
    concat(if(matches(line, "^%"), "OpStore %row${n} ${line}",
    if(matches(line, "^Op\\w+ %bool"),
    "%truth${n} = ${line}\n%result${n} = OpSelect %${OUT} %truth${n} %one %zero\nOpStore %row${n} %result${n}",
    "%result${n} = ${line}\nOpStore %row${n} %result${n}")),
    "\n%row${n + 1} = OpPtrAccessChain %global_${OUT} %row${n} %count")
texts:
  version: "1.0"
  capabilities: ;
  interface: ;
  # The source's language has no meaning, but a driver that needs it for the features of 2.0 should fail in one case,
  # and not in all. So cases with such features set it to the next text.
  language: ;
  opencl_c_2: OpSource OpenCL_C 0x20000
  # Execution modes, debug instructions and decorations, in that order.
  annotations: ;
  globals: ;
  helpers: ;
  parameter_types: ;
  parameters: ;
  variables: ;
  body: ;
  results: "%a"
il: |
  ; Version: ${version}
  OpCapability Addresses
  OpCapability Kernel
  OpCapability Int8
  OpCapability Int16
  OpCapability Int64
  OpCapability Vector16
  ${only(HALF, "OpCapability Float16")}
  ${only(DOUBLE, "OpCapability Float64")}
  ${capabilities}
  %std = OpExtInstImport "OpenCL.std"
  OpMemoryModel Physical64 OpenCL
  OpEntryPoint Kernel %test "test" %GlobalInvocationId %GlobalSize ${interface}
  ${language}
  ${annotations}
  OpDecorate %GlobalInvocationId BuiltIn GlobalInvocationId
  OpDecorate %GlobalSize BuiltIn GlobalSize

  %void = OpTypeVoid
  %bool = OpTypeBool
  %uchar = OpTypeInt 8 0
  %ushort = OpTypeInt 16 0
  %uint = OpTypeInt 32 0
  %ulong = OpTypeInt 64 0
  %float = OpTypeFloat 32
  ${join([vectors(type) for type in ["bool", "uchar", "ushort", "uint", "ulong", "float"]], "\n")}
  ${only(HALF, concat("%half = OpTypeFloat 16\n", vectors("half")))}
  ${only(DOUBLE, concat("%double = OpTypeFloat 64\n", vectors("double")))}
  %global_uint = OpTypePointer CrossWorkgroup %uint
  %local_uint = OpTypePointer Workgroup %uint
  %private_uint = OpTypePointer Function %uint
  %input_ulong3 = OpTypePointer Input %ulong3
  ${only(IN != uint, "%global_${IN} = OpTypePointer CrossWorkgroup %${IN}")}
  ${only(OUT != uint && OUT != IN, "%global_${OUT} = OpTypePointer CrossWorkgroup %${OUT}")}
  ${join(["%u${n} = OpConstant %uint ${n}" for n in 0..17], "\n")}
  ${filled("zero", OUT, 0)}
  ${filled("one", OUT, 1)}
  %Device = OpConstant %uint 1
  %Workgroup = OpConstant %uint 2
  %Subgroup = OpConstant %uint 3
  %GlobalInvocationId = OpVariable %input_ulong3 Input
  %GlobalSize = OpVariable %input_ulong3 Input
  ${globals}
  %signature = OpTypeFunction %void %global_${OUT} %global_${IN} %global_${IN} %global_${IN} ${parameter_types}

  ${helpers}

  %test = OpFunction %void None %signature
  %out = OpFunctionParameter %global_${OUT}
  %all_a = OpFunctionParameter %global_${IN}
  %all_b = OpFunctionParameter %global_${IN}
  %all_c = OpFunctionParameter %global_${IN}
  ${parameters}
  %entry = OpLabel
  ${variables}
  %ids = OpLoad %ulong3 %GlobalInvocationId
  %id = OpCompositeExtract %ulong %ids 0
  %counts = OpLoad %ulong3 %GlobalSize
  %count = OpCompositeExtract %ulong %counts 0
  %at_a = OpInBoundsPtrAccessChain %global_${IN} %all_a %id
  %at_b = OpInBoundsPtrAccessChain %global_${IN} %all_b %id
  %at_c = OpInBoundsPtrAccessChain %global_${IN} %all_c %id
  %row0 = OpInBoundsPtrAccessChain %global_${OUT} %out %id
  %a = OpLoad %${IN} %at_a
  %b = OpLoad %${IN} %at_b
  %c = OpLoad %${IN} %at_c
  ${body}
  ${join([stored(n, lines(results)[n]) for n in 0..ROWS], "\n")}
  OpReturn
  OpFunctionEnd
buffers:
  out: OUT[ROWS][COUNT]
  a: IN[COUNT] = random()
  b: IN[COUNT] = random()
  c: IN[COUNT] = random()
run: test(out, a, b, c)
global: COUNT
