description: An sRGB image gives linear colours in every type of image, and a blend mixes those and not the stored ones.
import: [lib/srgb.yaml, lib/shapes.yaml, lib/reading.yaml]
rule: c:conversion-rules-for-srgba-and-sbgra-images
let:
  # Half a step of the stored value, where the curve is steepest.
  SLACK: 0.0045
where: HAS_ALL_MODES
images:
  picture: uchar4${DIMENSIONS} = PIXELS[NTH] with CL_MEM_READ_ONLY, ORDER, TYPE, KIND
do: read_all(picture, picture)
