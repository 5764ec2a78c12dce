description: A write stores the lanes that the channel order names, saturated or rounded to the channel type.
rule: [c:conversion-rules, c:built-in-image-write-functions]
matrix:
  TYPE, T, IN, SCALE:
    - [UNORM_INT8, uchar, float, 255]
    - [UNORM_INT16, ushort, float, 65535]
    - [SNORM_INT8, char, float, 127]
    - [SNORM_INT16, short, float, 32767]
    - [HALF_FLOAT, half, float, 0]
    - [FLOAT, float, float, 0]
    - [SIGNED_INT8, char, int, 0]
    - [SIGNED_INT16, short, int, 0]
    - [SIGNED_INT32, int, int, 0]
    - [UNSIGNED_INT8, uchar, uint, 0]
    - [UNSIGNED_INT16, ushort, uint, 0]
    - [UNSIGNED_INT32, uint, uint, 0]
requires: device.image_support
source: |
  #define WRITE(T, write) \
    kernel void write_##T(write_only image2d_t picture, global const T##4 *x) { \
      int2 at = (int2)(get_global_id(0), get_global_id(1)); \
      write(picture, at, x[at.y * get_global_size(0) + at.x]); \
    }
  WRITE(float, write_imagef) WRITE(int, write_imagei) WRITE(uint, write_imageui)
let:
  # The first row has the edges. The others alternate between values in range and values that may saturate.
  WHOLE: >-
    IN[16][19][4] = if(i == 0, IN(cycle(T.min - 1, T.min, 0, T.max, T.max + 1)),
    if(i % 2 == 0, random(T.min, T.max), random()))
  REAL: >-
    float[16][19][4] = if(i == 0, cycle(0, 1, -1, 65504, 1e20, inf, -inf),
    if(i % 2 == 0, random(0.001, 1.0), cycle(-1, 1, 1) * random(0.001, 3.0)))
  GIVEN: IN[16][19][4] = if(IN == float, REAL[i][j][k], WHOLE[i][j][k])
  # FROM names the lane that each stored channel takes.
  TAKEN: vec(IN, len(FROM))[16][19] = GIVEN[i][j][FROM[lane]]
images:
  picture: vec(T, len(FROM))[16][19] with CL_MEM_WRITE_ONLY, ORDER, CL_${TYPE}
buffers:
  x: vec(IN, 4)[16][19] = GIVEN[i][j][lane]
steps:
  - run: write_${IN}(picture, x)
    global: [19, 16]
  - when: T == float
    expect:
      picture: TAKEN
  - when: IN != float
    expect:
      picture: clamp(TAKEN[i][j], T.min, T.max)
  - when: T == half
    expect:
      picture: one_of(TAKEN[i][j], convert_${vec(half, len(FROM))}_rtz(TAKEN[i][j]))
  - when: SCALE != 0
    expect:
      # The two lowest signed values both stand for -1.
      picture: >-
        one_of(int(rint(clamp(TAKEN[i][j] * SCALE - 0.1, T.min, T.max))),
        int(rint(clamp(TAKEN[i][j] * SCALE + 0.1, max(T.min, -SCALE), T.max))))
cases:
  - {name: r, let: {ORDER: CL_R, FROM: [0]}}
  - {name: a, let: {ORDER: CL_A, FROM: [3]}}
  - {name: rg, let: {ORDER: CL_RG, FROM: [0, 1]}}
  - {name: ra, let: {ORDER: CL_RA, FROM: [0, 3]}}
  - {name: rgba, let: {ORDER: CL_RGBA, FROM: [0, 1, 2, 3]}}
  - {name: bgra, where: T.bits == 8, let: {ORDER: CL_BGRA, FROM: [2, 1, 0, 3]}}
  - {name: argb, where: T.bits == 8, let: {ORDER: CL_ARGB, FROM: [3, 0, 1, 2]}}
  - {name: abgr, where: T.bits == 8, let: {ORDER: CL_ABGR, FROM: [3, 2, 1, 0]}}
