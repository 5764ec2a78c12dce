# fuzz: kernels
# symptom: clCreateKernel returned CL_INVALID_KERNEL_NAME
# feature: bitwise or
# feature: left shift
# feature: right shift
description: Two shifts and an or join the halves of two numbers. Optimisers turn that into one operation.
rule: c:operators-shift
source: |
  kernel void join(global uint *out, uint high, uint low) { *out = high << 16 | low >> 16; }
buffers:
  out: uint[1]
run: join(out, uint(0x11112222), uint(0x33334444))
expect:
  out: 0x22223333
