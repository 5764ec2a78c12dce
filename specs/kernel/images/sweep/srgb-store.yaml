description: A colour that is stored in an sRGB image is converted, but for its alpha.
import: [lib/srgb.yaml, lib/shapes.yaml, lib/writing.yaml, lib/regions.yaml]
where: NTH_SHAPE % 2 != NTH_ORDER
functions:
  curved(c): if(c < 0.0031308, 12.92 * c, 1.055 * pow(c, 1 / 2.4) - 0.055)
  # Both orders keep alpha in the last lane.
  stored(colour, nth): 255 * if(nth == 3, clamp(colour, 0.0, 1.0), curved(clamp(colour, 0.0, 1.0)))
buffers:
  colours: float4[195] = if(i % 3 == 2, random(0.0, 0.01), if(i % 3 == 1, random(-0.5, 1.5), random(0.1, 0.9)))
cases:
  - name: write
    rule: [cl_khr_srgb_image_writes, c:conversion-rules-for-srgba-and-sbgra-images]
    requires: has("cl_khr_srgb_image_writes")
    images:
      picture: uchar4${DIMENSIONS} = PIXELS[NTH] with CL_MEM_WRITE_ONLY, ORDER, TYPE, KIND
    run: write_float(picture, colours)
    global: COUNT
    expect:
      picture: if(is_kept(NTH), PIXELS[NTH], stored(colours[NTH].${CHANNELS}, lane)) within STEP abs
  - name: fill
    description: The precision of the curve is set for write_imagef alone, so either neighbouring value passes.
    rule: [clEnqueueFillImage, c:conversion-rules-for-srgba-and-sbgra-images]
    images: &filled
      picture: uchar4${DIMENSIONS} = PIXELS[NTH] with CL_MEM_READ_ONLY, ORDER, TYPE, KIND
    call: clEnqueueFillImage(queue, picture, colours[0], ORIGIN, REGION)
    expect:
      picture: >-
        if(is_in_box(NTH), stored(colours[0].${CHANNELS}, lane), PIXELS[NTH])
        within if(is_in_box(NTH) && lane != 3, 1, STEP) abs
  - name: fill as precisely as a write
    tags: [advisory]
    rule: [clEnqueueFillImage, c:conversion-rules-for-srgba-and-sbgra-images]
    images: *filled
    call: clEnqueueFillImage(queue, picture, colours[0], ORIGIN, REGION)
    expect:
      picture: if(is_in_box(NTH), stored(colours[0].${CHANNELS}, lane), PIXELS[NTH]) within STEP abs
