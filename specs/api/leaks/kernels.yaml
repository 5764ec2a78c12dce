description: A kernel gives back its copy of an argument that is replaced, and a refused call its copy of a name.
import: rounds.yaml
requires: [opencl >= 1.2, device.max_parameter_size >= 1024]
# As in copies.yaml, so that one build serves both.
source: |
  typedef struct { int words[240]; } Large;
  kernel void pick(global int *out, Large given) { *out = given.words[0] + given.words[239]; }
cases:
  - name: an argument that is set again
    rule: clSetKernelArg
    let: {TURNS: 160, SIZE: 64 * 960}
    host:
      one: int[240] = i
      other: int[240] = -i
    setup:
      - call: pick = clCreateKernel(program, "pick")
    procedures:
      turn():
        - for: n in 0..32
          steps:
            - call: clSetKernelArg(pick, 1, 960, one)
            - call: clSetKernelArg(pick, 1, 960, other)

  - name: a name that is no kernel's
    rule: clCreateKernel
    let: {TURNS: 256, SIZE: 1 << 16}
    host:
      wrong: char[SIZE] = if(i < SIZE - 1, 97, 0)
    procedures:
      turn():
        - call: clCreateKernel(program, wrong)
          error: CL_INVALID_KERNEL_NAME
