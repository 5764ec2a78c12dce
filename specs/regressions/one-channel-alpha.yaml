description: An image without an alpha channel reads with an alpha of 1, both inside the image and in the border colour.
rule: c:determining-the-border-color-or-value
requires: device.image_support
matrix:
  TYPE, T, OUT:
    - [UNORM_INT8, uchar, float]
    - [HALF_FLOAT, half, float]
    - [FLOAT, float, float]
    - [SIGNED_INT16, short, int]
    - [UNSIGNED_INT8, uchar, uint]
    - [UNSIGNED_INT32, uint, uint]
  ORDER, N: [[CL_R, 1], [CL_RG, 2], [CL_LUMINANCE, 1]]
where: ORDER != CL_LUMINANCE || OUT == float
source: |
  constant sampler_t bordered = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
  #define PEEK(T, read) \
    kernel void peek_##T(read_only image2d_t picture, int2 at, global T##4 *out) { *out = read(picture, bordered, at); }
  PEEK(float, read_imagef) PEEK(int, read_imagei) PEEK(uint, read_imageui)
images:
  picture: vec(T, N)[2][2] = 9 with CL_MEM_READ_ONLY, ORDER, CL_${TYPE}
buffers:
  out: vec(OUT, 4)[1]
cases:
  - name: inside
    rule: c:mapping-image-channels-to-color-values-returned-by-read_image-and-color-values-passed-to-write_image-to-image-channels
    run: peek_${OUT}(picture, int2(1, 0), out)
    expect: {out: "if(lane == 3, 1, _)"}
  - name: border
    run: peek_${OUT}(picture, int2(-1, 0), out)
    expect: {out: [0, 0, 0, 1]}
  - name: border-with-alpha
    description: Where there is an alpha channel, the border is transparent.
    matrix:
      ORDER, N: {a: [CL_A, 1], ra: [CL_RA, 2], rgba: [CL_RGBA, 4], intensity: [CL_INTENSITY, 1]}
    where: T == float || T == short && ORDER != CL_INTENSITY
    run: peek_${OUT}(picture, int2(0, 2), out)
    expect: {out: 0}
