description: A driver gives back the copies that it takes of a launch's arguments and of a program's binary.
import: rounds.yaml
requires: opencl >= 1.2
cases:
  - name: of arguments
    rule: clEnqueueNDRangeKernel
    requires: device.max_parameter_size >= 1024
    source: |
      typedef struct { int words[240]; } Large;
      kernel void pick(global int *out, Large given) { *out = given.words[0] + given.words[239]; }
    types:
      Large: struct { int words[240]; }
    let: {TURNS: 160, SIZE: 64 * 960}
    buffers:
      out: int[1]
    setup:
      - call: pick = clCreateKernel(program, "pick")
      - run: pick(out, Large([n for n in 0..240]))
        expect: {out: 239}
    procedures:
      turn():
        - for: launch in 0..64
          steps:
            - call: clEnqueueNDRangeKernel(queue, pick, global_work_size = [1])
        - call: clFinish()

  - name: of a binary
    rule: [clCreateProgramWithBinary, clReleaseProgram]
    tags: [slow]
    requires: device.max_constant_buffer_size >= 65536
    source: |
      constant uint table[] = {${join([(n * n * 2654435761 + n) % 2147483647 for n in 0..12000], ",")}};
      kernel void pick(global uint *out, int at) { *out = table[at]; }
    let:
      SIZE: program.binary_sizes[0]
      TURNS: min((10 << 20) / max(SIZE, 1) + 1, 1024)
    setup:
      - requires: TURNS * SIZE >= 8 << 20
        call: saved = clGetProgramInfo(program, CL_PROGRAM_BINARIES)
    procedures:
      turn():
        - call: made = clCreateProgramWithBinary(binaries = saved)
        - call: clReleaseProgram(made)
