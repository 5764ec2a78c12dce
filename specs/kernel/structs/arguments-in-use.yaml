description: >-
  A struct argument is an ordinary private variable: a pointer may choose it or walk through it. It also arrives beside
  images and samplers, for which drivers rewrite a kernel's parameters.
rule: [c:kernel-or-kernel, clSetKernelArg]
requires: opencl >= 1.1
source: |
  typedef struct { int first; int row[8]; int last; } Record;
  kernel void choose(global int *out, Record one, Record other) {
    int id = get_global_id(0);
    Record own = {-1, {1, 2, 3, 4, 5, 6, 7, 8}, -2};
    out += 6 * id;
    out[0] = (id & 1 ? &one : &other)->first;
    out[1] = (id & 2 ? &one : &own)->row[id];
    out[2] = *(id & 4 ? &one.first : &other.row[3]);
    int total = 0;
    for (int *at = one.row; at <= one.row + id; at++) total += *at;
    out[3] = total;
    Record *now = &one, *next = &other;
    for (int trip = 0; trip < id; trip++) { Record *old = now; now = next, next = old; }
    out[4] = now->last;
    out[5] = next->row[id];
  }
  #ifdef __IMAGE_SUPPORT__
  kernel void beside(Record one, sampler_t how, char small, read_only image2d_t picture, Record other, float4 vector,
                     sampler_t otherwise, global int *out) {
    out[0] = one.first, out[1] = one.row[7], out[2] = other.row[0], out[3] = other.last;
    out[4] = small, out[5] = vector.w;
    out[6] = read_imagei(picture, how, (int2)(5, 0)).x, out[7] = read_imagei(picture, otherwise, (int2)(5, 0)).x;
  }
  #endif
types:
  Record: struct { int first; int row[8]; int last; }
let:
  one: Record(11, [10, 20, 30, 40, 50, 60, 70, 80], -12)
  other: Record(21, [100, 200, 300, 400, 500, 600, 700, 800], -22)
cases:
  - name: through pointers
    rule: [c:kernel-or-kernel, c:operators-indirection]
    buffers:
      out: int[8][6]
    run: choose(out, one, other)
    global: 8
    expect:
      out: >-
        [if(i % 2 == 1, 11, 21), if((i & 2) != 0, one.row[i], i + 1), if(i >= 4, 11, 400), 5 * (i + 1) * (i + 2),
        if(i % 2 == 0, -12, -22), if(i % 2 == 0, other.row[i], one.row[i])][j]

  - name: beside an image and samplers
    requires: device.image_support
    images:
      picture: int4[2][2] = 31 + 2 * i + j with CL_MEM_READ_ONLY, CL_RGBA, CL_SIGNED_INT32
    buffers:
      out: int[8]
    run: >-
      beside(one, sampler(CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST), char(-5), picture, other,
      float4(1, 2, 3, 4), sampler(CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST), out)
    expect:
      out: [11, 80, 100, -22, -5, 4, 32, 0]
