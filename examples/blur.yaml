# yaml-language-server: $schema=../schema/spec.json
description: A 3 x 3 box blur on an image, whose edge pixels repeat.
source: |
  kernel void blur(read_only image2d_t in, write_only image2d_t out, sampler_t edge) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float4 total = 0;
    for (int y = -1; y <= 1; y++)
      for (int x = -1; x <= 1; x++)
        total += read_imagef(in, edge, at + (int2)(x, y));
    write_imagef(out, at, total / 9);
  }
let: {H: 24, W: 40}
images:
  sharp: uchar4[H][W] = random() with CL_MEM_READ_ONLY, CL_RGBA, CL_UNORM_INT8
  soft: uchar4[H][W] with CL_MEM_WRITE_ONLY, CL_RGBA, CL_UNORM_INT8
run: blur(sharp, soft, sampler(CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST))
global: [W, H]
expect:
  # An image's data is its stored bytes; a device may round them either way.
  soft: >-
    (sum(sharp[clamp(i + p / 3 - 1, 0, H - 1)][clamp(j + p % 3 - 1, 0, W - 1)] for p in 0..9) + 4) / 9
    within 1 abs
