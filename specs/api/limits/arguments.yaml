description: A kernel takes as many arguments, as many bytes of them and as many constant buffers as the device reports.
import: scarcity.yaml
buffers:
  out: int[COUNT]
setup:
  - call: gather = clCreateKernel(program, "gather")
  - call: clSetKernelArg(gather, 0, arg_value = out)
cases:
  - name: the most arguments
    rule: CL_DEVICE_MAX_PARAMETER_SIZE
    let:
      COUNT: min(MOST_ARGUMENTS - 1, (device.max_parameter_size - POINTER_SIZE) / 4)
    source: |
      #define PUT(n) out[n] = value##n;
      kernel void gather(global int *out ${each(COUNT, ", int value", "")}) { ${each(COUNT, "PUT(", ") ")} }
    steps:
      - for: n in 0..COUNT
        steps:
          - call: clSetKernelArg(gather, n + 1, arg_value = int(70001 * n - 5))
      - do: launch(gather, [1], [1])
        expect: {out: 70001 * i - 5}
  - name: the most bytes
    rule: CL_DEVICE_MAX_PARAMETER_SIZE
    let:
      COUNT: min((device.max_parameter_size - POINTER_SIZE) / 4, 16384)
      WORDS: int[COUNT] = random()
    types:
      Block: struct { int words[COUNT]; }
    source: |
      typedef struct { int words[${COUNT}]; } Block;
      kernel void gather(global int *out, Block block) {
        for (int n = 0; n < ${COUNT}; n++) out[n] = block.words[n];
      }
    steps:
      - call: clSetKernelArg(gather, 1, arg_value = Block(WORDS))
      - do: launch(gather, [1], [1])
        expect: {out: WORDS}
  - name: the most constant buffers
    rule: CL_DEVICE_MAX_CONSTANT_ARGS
    let:
      COUNT: min(device.max_constant_args, MOST_OBJECTS - 1)
    host:
      values: int[COUNT + 1] = random()
    source: |
      #define PUT(n) out[n] = table##n[1];
      kernel void gather(global int *out ${each(COUNT, ", constant int *table", "")}) { ${each(COUNT, "PUT(", ") ")} }
    steps:
      - for: n in 0..COUNT
        steps:
          - call: table = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, 8, address(values[n]))
          - call: clSetKernelArg(gather, n + 1, arg_value = table)
      - do: launch(gather, [1], [1])
        expect: {out: "values[i + 1]"}
