description: >-
  A kernel can really use as many arguments, and as much constant and local memory, as every device must offer.
requires: opencl >= 1.1 && device.profile == "FULL_PROFILE" && device.type != CL_DEVICE_TYPE_CUSTOM
source: |
  #define EIGHT(f, row) f(row##0) f(row##1) f(row##2) f(row##3) f(row##4) f(row##5) f(row##6) f(row##7)
  #define ALL(f) EIGHT(f, 0) EIGHT(f, 01) EIGHT(f, 02) EIGHT(f, 03) EIGHT(f, 04) \
                 EIGHT(f, 05) EIGHT(f, 06) EIGHT(f, 07) EIGHT(f, 010) EIGHT(f, 011) \
                 EIGHT(f, 012) EIGHT(f, 013) EIGHT(f, 014) EIGHT(f, 015) EIGHT(f, 016)
  #define VALUE(n) , long value##n
  #define STORE(n) out[n] = value##n;
  kernel void many(global long *out ALL(VALUE)) { ALL(STORE) }

  #define TABLE(n) , constant int *table##n
  #define FIRST(n) out[n] = table##n[n];
  kernel void tables(global int *out EIGHT(TABLE, 0)) { EIGHT(FIRST, 0) }

  kernel void look_up(global int *out, constant int *table) { out[get_global_id(0)] = table[get_global_id(0)]; }

  kernel void stage(global int *out, local int *room, int count) {
    for (int n = 0; n < count; n++) room[n] = 3 * n;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int n = 0; n < count; n++) out[n] = room[count - 1 - n];
  }
cases:
  - name: 120 long arguments
    rule: CL_DEVICE_MAX_PARAMETER_SIZE
    buffers:
      out: long[120]
    steps:
      - call: many = clCreateKernel(program, "many")
      - call: clSetKernelArg(many, 0, arg_value = out)
      - for: n in 0..120
        steps:
          - call: clSetKernelArg(many, n + 1, arg_value = long((n << 40) - n))
      - call: clEnqueueTask(queue, many)
        expect:
          out: (i << 40) - i

  - name: eight constant arguments
    rule: CL_DEVICE_MAX_CONSTANT_ARGS
    buffers:
      out: int[8]
      even: int[8] = 10 + i
      odd: int[8] = -10 - i
    run: tables(out, even, odd, even, odd, even, odd, even, odd)
    expect:
      out: if(i % 2 == 0, even[i], odd[i])

  - name: 64 KiB of constant memory
    rule: CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE
    buffers:
      out: int[16384]
      table: int[16384] = random() with CL_MEM_READ_ONLY
    run: look_up(out, table)
    global: len(out)
    expect:
      out: table

  # The driver may need some of the 32 KiB for itself.
  - name: 31 KiB of local memory
    rule: CL_DEVICE_LOCAL_MEM_SIZE
    buffers:
      out: int[31 * 256]
    run: stage(out, local(int[31 * 256]), int(len(out)))
    expect:
      out: 3 * (len(out) - 1 - i)
