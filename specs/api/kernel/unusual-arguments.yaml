description: Arguments that are unused, of odd sizes or all the same buffer are passed and checked like any other.
rule: clSetKernelArg
source: |
  typedef struct { uchar bytes[3]; } Three;
  typedef struct { short parts[3]; } Six;
  typedef struct { int parts[3]; } Twelve;
  typedef struct { int parts[45]; } Large;
  typedef enum { LOW = 1, HIGH = 70000 } Level;
  typedef global int *Pointer;
  kernel void odd(Three three, Six six, Pointer out, Twelve twelve, uchar byte, Large large, Level level) {
    out[0] = three.bytes[2]; out[1] = six.parts[2]; out[2] = twelve.parts[2]; out[3] = byte;
    out[4] = large.parts[0]; out[5] = large.parts[44]; out[6] = level;
    // The next launch must not see this.
    ((volatile int *)large.parts)[44] = 0;
  }
  kernel void sparse(global int *no_buffer, int no_number, local int *no_room, global int *out, constant int *no_table,
                     Twelve no_struct, int value, global int *no_last) {
    *out = value;
  }
  kernel void same(global int *a, global int *b, global int *c) { a[0] = 5; b[1] = c[0] + 1; c[2] = a[1] + 1; }
types:
  Three: struct { uchar bytes[3]; }
  Six: struct { short parts[3]; }
  Twelve: struct { int parts[3]; }
  Large: struct { int parts[45]; }
buffers:
  out: int[7] = 0
cases:
  - name: structs of odd sizes, launched twice
    steps:
      - call: odd = clCreateKernel(program, "odd")
      - run: odd(Three([1, 2, 3]), Six([4, 5, 6]), out, Twelve([7, 8, 9]), uchar(200), Large([100 + n for n in 0..45]),
          int(70000))
        expect: &received {out: [3, 6, 9, 200, 100, 144, 70000]}
      - write: {out: 0}
        call: clEnqueueTask(queue, odd)
        expect: *received

  - name: a struct of the wrong size
    matrix:
      INDEX, VALUE: {larger: [3, int4(0)], smaller: [5, int16(0)]}
    steps:
      - call: odd = clCreateKernel(program, "odd")
      - call: clSetKernelArg(odd, INDEX, arg_value = VALUE)
        error: CL_INVALID_ARG_SIZE

  - name: a buffer with too large a size
    host:
      nothing: size_t[2] = 0
    steps:
      - call: same = clCreateKernel(program, "same")
      - call: clSetKernelArg(same, 0, 2 * sizeof(size_t), nothing)
        error: CL_INVALID_ARG_SIZE

  - name: unused ones keep their places
    matrix:
      UNUSED: {buffers: spare, null: 'NULL'}
    buffers:
      spare: int[1] = 3
    steps:
      - call: sparse = clCreateKernel(program, "sparse")
        check: sparse.num_args == 8
      - run: sparse(UNUSED, int(1), local(int[4]), out, UNUSED, Twelve([7, 8, 9]), int(42), UNUSED)
        expect: {out: "if(i == 0, 42, 0)", spare: 3}

  - name: unused ones must be set
    rule: clEnqueueNDRangeKernel
    steps:
      - call: sparse = clCreateKernel(program, "sparse")
      - call: clSetKernelArg(sparse, 3, arg_value = out)
      - call: clSetKernelArg(sparse, 6, arg_value = int(42))
      - call: clEnqueueTask(queue, sparse)
        error: CL_INVALID_KERNEL_ARGS

  - name: an unused one of the wrong size
    steps:
      - call: sparse = clCreateKernel(program, "sparse")
      - call: clSetKernelArg(sparse, 1, arg_value = short(1))
        error: CL_INVALID_ARG_SIZE

  - name: one buffer three times
    run: same(out, out, out)
    expect: {out: [5, 6, 7, 0, 0, 0, 0]}
