source: |
  kernel void set(global float *y, float value) { y[get_global_id(0)] = value; }
  kernel void bits(global ulong *y, ulong value) { y[get_global_id(0)] = value; }
  kernel void count(global uint *y, uint odd_one) { size_t i = get_global_id(0); y[i] = i + (i == odd_one); }
  kernel void idle(global float *y) {}
  kernel void say(int n) { printf("%d\n", n); }
  typedef struct { char a; float4 b; int c[3]; } Mixed;
  kernel void mix_up(global Mixed *out, Mixed in) { out->a = in.a + 1; out->b = in.b; for (int n = 0; n < 3; n++) out->c[n] = in.c[2 - n]; }
  kernel void place(global uint *y) { y[get_global_id(0) - 5 + 2 * (get_global_id(1) - 7)] = get_global_id(0) * 10 + get_global_id(1); }
types:
  Mixed: struct { char a; float4 b; int c[3]; }
cases:
  - name: four ulp
    description: pass
    buffers: {y: "float[1]"}
    run: set(y, as_float(uint(as_uint(1.5f) + 4)))
    expect: {y: 1.5 within 4 ulp}
  - name: five ulp
    description: "fail: 5 ulp"
    buffers: {y: "float[1]"}
    run: set(y, as_float(uint(as_uint(1.5f) + 5)))
    expect: {y: 1.5 within 4 ulp}
  - name: the sign of zero
    description: "fail: 0x80000000"
    buffers: {y: "float[1]"}
    run: set(y, 0.0f)
    expect: {y: -0.0}
  - name: a number for NaN
    description: fail
    buffers: {y: "float[1]"}
    run: set(y, 1.0f)
    expect: {y: nan within 4 ulp}
  - name: the lowest bit of a ulong
    description: fail
    buffers: {y: "ulong[1]"}
    run: bits(y, ulong(1 << 63))
    expect: {y: (1 << 63) + 1}
  - name: the last of many
    description: "fail: y[99999]"
    buffers: {y: "uint[100000]"}
    run: count(y, uint(99999))
    global: len(y)
    expect: {y: i}
  - name: a kernel that writes nothing
    description: "fail: never written"
    buffers: {y: "float[4]"}
    run: idle(y)
    expect: {y: 0 within 1e-3 abs}
  - name: subnormals are kept where the device has them
    description: fail
    requires: (device.single_fp_config & CL_FP_DENORM) != 0
    buffers: {y: "float[1]"}
    run: set(y, 0.0f)
    expect: {y: 0x1p-140}
  - name: an option allows flushing
    description: pass
    options: -cl-denorms-are-zero
    buffers: {y: "float[1]"}
    run: set(y, 0.0f)
    expect: {y: 0x1p-140}
  - name: a struct by value and in memory
    description: pass
    buffers: {out: "Mixed[1]"}
    run: mix_up(out, Mixed(1, float4(1, 2, 3, 4), [5, 6, 7]))
    expect: {out: "Mixed(2, float4(1, 2, 3, 4), [7, 6, 5])"}
  - name: one wrong field
    description: "fail: .c[2]"
    buffers: {out: "Mixed[1]"}
    run: mix_up(out, Mixed(1, float4(1, 2, 3, 4), [5, 6, 7]))
    expect: {out: "Mixed(2, _, [7, 6, 4])"}
  - name: an offset in two dimensions
    description: pass
    buffers: {y: "uint[3][2]"}
    run: place(y)
    global: [2, 3]
    offset: [5, 7]
    expect: {y: (j + 5) * 10 + i + 7}
  - name: other output
    description: 'fail: but got  "41\n"'
    run: say(int(41))
    stdout: "42\n"
  - name: output belongs to its step
    description: pass
    steps:
      - {run: say(int(1)), stdout: "1\n"}
      - {run: say(int(2)), stdout: "2\n", check: 'stdout == "1\n2\n"'}
  - name: a write touches only its slice, and sees the old data
    description: pass
    buffers: {y: "float[3][4] = 1", z: "float[3][4] = 2"}
    steps:
      - run: set(y, 9.0f)
        global: 12
      - write: {"y[1..3][1..3]": "z[i][j] + j", z: "y[i][j]"}
        expect:
          y: if(i >= 1 && j >= 1 && j < 3, 2 + j, 9)
          z: 1
      - expect: {"y[2][1..3]": "y[i][j]"}
  - name: memory that the host may not touch
    description: pass
    matrix: {FLAG: [CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY, CL_MEM_USE_HOST_PTR]}
    buffers: {y: "float[4] = i with FLAG"}
    images: {p: "uchar4[2][3] = 3 * i + j with FLAG, CL_RGBA, CL_UNORM_INT8"}
    write: {"y[3]": 7, "p[1][1..3]": 9}
    expect: {y: "0, 1, 2, 7", p: "0, 1, 2, 3, 9, 9"}
  - name: every type of image keeps its pixels
    description: pass
    images:
      a: uint4[5] = i with CL_RGBA, CL_UNSIGNED_INT32
      b: uint4[5] = i with CL_RGBA, CL_UNSIGNED_INT32, CL_MEM_OBJECT_IMAGE1D_BUFFER
      c: uint4[2][5] = random() with CL_RGBA, CL_UNSIGNED_INT32, CL_MEM_OBJECT_IMAGE1D_ARRAY
      d: uint4[2][3][5] = random() with CL_RGBA, CL_UNSIGNED_INT32, CL_MEM_OBJECT_IMAGE2D_ARRAY
      e: uint4[2][3][5] = random() with CL_RGBA, CL_UNSIGNED_INT32
    expect: {a: a, b: b, c: c, d: d, e: e}
    check: [c.array_size == 2, d.height == 3, e.depth == 2, e.width == 5]
  - name: SVM as an argument
    description: pass
    svm: {y: "float[4] = 1"}
    run: set(address(y[2]), 5.0f)
    global: 2
    expect: {y: "1, 1, 5, 5"}
  - name: more than one allocation holds
    description: "skip: in one allocation"
    buffers: {y: "uchar[device.max_mem_alloc_size + 1]"}
    expect: {y: 1}
  - name: more than one allocation holds, for a call that is to fail
    description: "skip: in one allocation"
    buffers: {y: "uchar[device.max_mem_alloc_size + 1]"}
    call: clEnqueueFillBuffer(queue, y, int(0), offset = 1, size = 4)
    error: CL_INVALID_VALUE
  - name: a format that the device lacks
    description: "skip: image format"
    images: {p: "ushort[2][2] = 0 with CL_RGBx, CL_UNORM_SHORT_555"}
    expect: {p: 0}
  - name: all of a step's mismatches are reported
    description: "fail: `result(y)[0]` is 1"
    buffers: {y: "float[1] = 1"}
    expect: {y: 2}
    check: result(y)[0] == 3
  - name: a mistake that only a run finds
    description: "error: does not fit"
    buffers: {y: "uchar[1] = 0"}
    expect: {y: device.max_work_group_size + 256}
