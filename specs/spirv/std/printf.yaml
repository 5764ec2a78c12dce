description: The printf instruction takes a float without promotion, and other operands as OpenCL C passes them.
import: ../lib/kernel.yaml
rule: env:_printf_operands
let:
  COUNT: 1
  FORMAT: uchar[29] = "%d %lx %.2f %v2hhu %v2hlg %c"
texts:
  globals: |
    %length = OpConstant %uint ${len(FORMAT) + 1}
    %text = OpTypeArray %uchar %length
    %constant_text = OpTypePointer UniformConstant %text
    %constant_uchar = OpTypePointer UniformConstant %uchar
    ${join(["%letter${n} = OpConstant %uchar ${if(FORMAT[n] == 0, 10, FORMAT[n])}" for n in 0..len(FORMAT)], "\n")}
    %end = OpConstantNull %uchar
    %letters = OpConstantComposite %text ${join(["%letter${n}" for n in 0..len(FORMAT)], " ")} %end
    %format = OpVariable %constant_text UniformConstant %letters
    %long = OpConstant %ulong 0xFEDCBA9876543210
    %real = OpConstant %float -2.75
    %small = OpConstant %float 0.5
    %bytes = OpConstantComposite %uchar2 %letter0 %letter1
    %reals = OpConstantComposite %float2 %small %real
  body: |
    %start = OpInBoundsAccessChain %constant_uchar %format %u0
    %status = OpExtInst %uint %std printf %start %a %long %real %bytes %reals %b
  results: "%status"
buffers:
  a: uint[1] = uint(-42)
  b: uint[1] = 90
stdout: "-42 fedcba9876543210 -2.75 37,100 0.5,-2.75 Z\n"
