description: The host fills a box in every format and type of image with its colour, and leaves the rest.
import: [lib/formats.yaml, lib/shapes.yaml, lib/regions.yaml]
rule: clEnqueueFillImage
let:
  # Every format stores these without a choice of rounding.
  LEVELS: if(T.min < 0, int4(23, -101, 77, -5), int4(23, 201, 77, 142))
  ANY: if(C != float, LEVELS * max(T.max / 255, 1), LEVELS / if(IS_REAL, 64.0, 1.0 * T.max))
  COLOUR: vec(C, 4)(if(IS_GREY, ANY.xxxx, ANY))
  STORED: if(C == float && not IS_REAL, if(IS_GREY, LEVELS.xxxx, LEVELS), COLOUR)
images:
  picture: PIXEL${DIMENSIONS} = PIXELS[NTH] with ORDER, TYPE, KIND
call: clEnqueueFillImage(queue, picture, COLOUR, ORIGIN, REGION)
expect:
  picture: if(is_in_box(NTH), STORED.${CHANNELS}, PIXELS[NTH])
cases:
  - name: sample
    where: IS_FORMAT && IS_ITS_SHAPE
  - name: rest
    tags: [slow]
    where: IS_FORMAT && not IS_ITS_SHAPE
