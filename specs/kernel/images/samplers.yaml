description: >-
  Each addressing mode and filter picks and blends the pixels that the specification's formulas name. It sets no
  precision, so the coordinates stay a quarter of a pixel from every boundary and blends get a loose tolerance.
rule: c:addressing-and-filter-modes
matrix:
  NORMALIZED, ADDRESS:
    - [FALSE, NONE]
    - [FALSE, CLAMP_TO_EDGE]
    - [FALSE, CLAMP]
    - [TRUE, NONE]
    - [TRUE, CLAMP_TO_EDGE]
    - [TRUE, CLAMP]
    - [TRUE, REPEAT]
    - [TRUE, MIRRORED_REPEAT]
  FILTER: [NEAREST, LINEAR]
requires:
  - device.image_support
  - opencl >= 1.2
  # Before OpenCL 2.0, the embedded profile need not blend floats.
  - not IS_LINEAR || opencl >= 2.0 || device.profile == "FULL_PROFILE"
source: |
  #define SAMPLE(sampler, coordinates) { \
      float4 at = places[get_global_id(0)]; \
      out[get_global_id(0)] = read_imagef(picture, sampler, coordinates); \
    }
  #define PARAMETERS(Image) read_only Image picture, global const float4 *places, global float4 *out
  kernel void in_1d(PARAMETERS(image1d_t), sampler_t given) SAMPLE(given, at.x)
  kernel void in_2d(PARAMETERS(image2d_t), sampler_t given) SAMPLE(given, at.xy)
  #if ${if(device.image3d_max_depth > 0, 1, 0)}
  kernel void in_3d(PARAMETERS(image3d_t), sampler_t given) SAMPLE(given, at)
  #endif
  kernel void in_1d_array(PARAMETERS(image1d_array_t), sampler_t given) SAMPLE(given, (float2)(at.x, 1))
  kernel void in_2d_array(PARAMETERS(image2d_array_t), sampler_t given) SAMPLE(given, (float4)(at.xy, 1, 0))

  #define FIXED(name, bits) \
    constant sampler_t name = bits; \
    kernel void with_##name(PARAMETERS(image2d_t)) SAMPLE(name, at.xy)
  #define FILTERS(N, A) \
    FIXED(N##_##A##_NEAREST, CLK_NORMALIZED_COORDS_##N | CLK_ADDRESS_##A | CLK_FILTER_NEAREST) \
    FIXED(N##_##A##_LINEAR, CLK_NORMALIZED_COORDS_##N | CLK_ADDRESS_##A | CLK_FILTER_LINEAR)
  FILTERS(FALSE, NONE) FILTERS(FALSE, CLAMP_TO_EDGE) FILTERS(FALSE, CLAMP)
  FILTERS(TRUE, NONE) FILTERS(TRUE, CLAMP_TO_EDGE) FILTERS(TRUE, CLAMP)
  FILTERS(TRUE, REPEAT) FILTERS(TRUE, MIRRORED_REPEAT)
let:
  MODE: CL_ADDRESS_${ADDRESS}
  IS_LINEAR: CL_FILTER_${FILTER} == CL_FILTER_LINEAR
  GIVEN: sampler(CL_${NORMALIZED}, MODE, CL_FILTER_${FILTER})
  PIXELS: float4[SIZE[2]][SIZE[1]][SIZE[0]] = random(0.0, 1.0)
  # AT[place][axis] is in pixels. Half the places are inside the image, and the rest up to two images away.
  QUARTERS: >-
    int[256][3] = if(MODE == CL_ADDRESS_NONE, random(1, 2 * SIZE[j] - 2 + if(SIZE[j] == 1, 1, 0)),
    if(i % 2 == 0, random(-1, 2 * SIZE[j]), random(-4 * SIZE[j], 6 * SIZE[j])))
  AT: float[256][3] = if(SIZE[j] == 1, 0.5, QUARTERS[i][j] * 0.5 + 0.25)
  START: float[256][3] = AT[i][j] - if(IS_LINEAR, 0.5, 0.0)
  # The last index counts the two pixels on an axis that a blend takes.
  TAP: int[256][3][2] = int(floor(START[i][j])) + k
  FOLDED: int[256][3][2] = (TAP[i][j][k] + 8 * SIZE[j]) % (2 * SIZE[j])
  PIXEL: >-
    int[256][3][2] = if(MODE == CL_ADDRESS_REPEAT, FOLDED[i][j][k] % SIZE[j],
    if(MODE == CL_ADDRESS_MIRRORED_REPEAT, min(FOLDED[i][j][k], 2 * SIZE[j] - 1 - FOLDED[i][j][k]),
    clamp(TAP[i][j][k], 0, SIZE[j] - 1)))
  WEIGHT: >-
    float[256][3][2] = if(MODE == CL_ADDRESS_CLAMP && PIXEL[i][j][k] != TAP[i][j][k], 0,
    if(IS_LINEAR, 1 - fabs(START[i][j] - TAP[i][j][k]), 1 - k))
buffers:
  places: float4[256] = if(lane == 3, 0, AT[i][lane] / if(CL_${NORMALIZED} == CL_TRUE, SIZE[lane], 1))
  out: float4[256]
global: 256
expect:
  out: >-
    sum(WEIGHT[i][0][c % 2] * WEIGHT[i][1][c / 2 % 2] * WEIGHT[i][2][c / 4]
    * PIXELS[PIXEL[i][2][c / 4]][PIXEL[i][1][c / 2 % 2]][PIXEL[i][0][c % 2]] for c in 0..8)
    within if(IS_LINEAR, 0.01, 0) abs
cases:
  - name: 1d
    let: {SIZE: [7, 1, 1]}
    images:
      picture: float4[7] = PIXELS[0][0][i] with CL_RGBA, CL_FLOAT
    run: in_1d(picture, places, out, GIVEN)
  - name: 2d
    let: {SIZE: [7, 4, 1]}
    images: &flat
      picture: float4[4][7] = PIXELS[0][i][j] with CL_RGBA, CL_FLOAT
    run: in_2d(picture, places, out, GIVEN)
  - name: 3d
    requires: device.image3d_max_depth > 0
    let: {SIZE: [7, 4, 3]}
    images:
      picture: float4[3][4][7] = PIXELS with CL_RGBA, CL_FLOAT
    run: in_3d(picture, places, out, GIVEN)
  - name: 1d-array
    let: {SIZE: [7, 1, 1]}
    images:
      picture: float4[3][7] = if(i == 1, PIXELS[0][0][j], 9) with CL_RGBA, CL_FLOAT, CL_MEM_OBJECT_IMAGE1D_ARRAY
    run: in_1d_array(picture, places, out, GIVEN)
  - name: 2d-array
    let: {SIZE: [7, 4, 1]}
    images:
      picture: float4[3][4][7] = if(i == 1, PIXELS[0][j][k], 9) with CL_RGBA, CL_FLOAT, CL_MEM_OBJECT_IMAGE2D_ARRAY
    run: in_2d_array(picture, places, out, GIVEN)
  - name: constant
    rule: [c:samplers, c:addressing-and-filter-modes]
    let: {SIZE: [7, 4, 1]}
    images: *flat
    run: with_${NORMALIZED}_${ADDRESS}_${FILTER}(picture, places, out)
