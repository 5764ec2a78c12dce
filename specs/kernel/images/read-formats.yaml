description: >-
  A read converts each channel type to the kernel's type and puts each channel order's channels in their lanes.
  The alpha of orders that have none is left to regressions/one-channel-alpha.
rule:
  - c:conversion-rules
  - c:mapping-image-channels-to-color-values-returned-by-read_image-and-color-values-passed-to-write_image-to-image-channels
matrix:
  TYPE, T, OUT, SCALE:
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
  constant sampler_t exact = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
  #define READ(T, read) \
    kernel void read_##T(read_only image2d_t picture, global T##4 *out) { \
      int2 at = (int2)(get_global_id(0), get_global_id(1)); \
      out[at.y * get_global_size(0) + at.x] = read(picture, exact, at); \
    }
  READ(float, read_imagef) READ(int, read_imagei) READ(uint, read_imageui)
let:
  # FROM names the stored channel that each lane shows, or one of these.
  ZERO: -1
  ONE: -2
  ULPS: if(device.profile == "EMBEDDED_PROFILE", 2, 1.5)
  IS_REAL: T == half || T == float
  ANY: T[16][19][N] = edges(0)
  # Images may flush subnormal numbers.
  RAW: T[16][19][N] = if(IS_REAL, if(fabs(ANY[i][j][k]) < 0x1p-14, 0.25, ANY[i][j][k]), ANY[i][j][k])
  SHOWN: vec(T, 4)[16][19] = if(FROM[lane] < 0, 0, RAW[i][j][FROM[lane]])
images:
  picture: vec(T, N)[16][19] = RAW[i][j][lane] with CL_MEM_READ_ONLY, ORDER, CL_${TYPE}
buffers:
  out: vec(OUT, 4)[16][19]
steps:
  - run: read_${OUT}(picture, out)
    global: [19, 16]
  - when: SCALE == 0
    expect:
      out: if(FROM[lane] == ONE, _, SHOWN[i][j])
  - when: SCALE != 0
    expect:
      out: >-
        if(FROM[lane] == ONE, _, max(-1.0, 1.0 * SHOWN[i][j] / SCALE))
        within if(SHOWN[i][j] == 0 || abs(SHOWN[i][j]) >= SCALE, 0, ULPS) ulp
cases:
  - {name: r, let: {ORDER: CL_R, N: 1, FROM: [0, ZERO, ZERO, ONE]}}
  - {name: a, let: {ORDER: CL_A, N: 1, FROM: [ZERO, ZERO, ZERO, 0]}}
  - {name: rg, let: {ORDER: CL_RG, N: 2, FROM: [0, 1, ZERO, ONE]}}
  - {name: ra, let: {ORDER: CL_RA, N: 2, FROM: [0, ZERO, ZERO, 1]}}
  - {name: rgba, let: {ORDER: CL_RGBA, N: 4, FROM: [0, 1, 2, 3]}}
  - {name: bgra, where: T.bits == 8, let: {ORDER: CL_BGRA, N: 4, FROM: [2, 1, 0, 3]}}
  - {name: argb, where: T.bits == 8, let: {ORDER: CL_ARGB, N: 4, FROM: [1, 2, 3, 0]}}
  - {name: abgr, where: T.bits == 8, let: {ORDER: CL_ABGR, N: 4, FROM: [3, 2, 1, 0]}}
  - {name: intensity, where: OUT == float, let: {ORDER: CL_INTENSITY, N: 1, FROM: [0, 0, 0, 0]}}
  - {name: luminance, where: OUT == float, let: {ORDER: CL_LUMINANCE, N: 1, FROM: [0, 0, 0, ONE]}}
