description: Every format reads right in every type of image, through every sampler and through none.
import: [lib/formats.yaml, lib/shapes.yaml, lib/reading.yaml]
rule: [c:built-in-image-read-functions, c:image-addressing-and-filtering]
let:
  IS_ITS_MODE: IS_BUFFER || NTH_MODE == 1 + (2 * NTH_ORDER + NTH_TYPE) % 5
  IS_SAMPLED: >-
    IS_ITS_SHAPE && IS_ITS_MODE || IS_COMMON && (C == float || IS_BUFFER || (NTH_MODE + NTH_TYPE / 4) % 2 == 0)
images:
  picture: PIXEL${DIMENSIONS} = PIXELS[NTH] with CL_MEM_READ_ONLY, ORDER, TYPE, KIND
do: read_all(picture, picture)
cases:
  - name: sample
    where: IS_FORMAT && HAS_ONE_MODE && IS_SAMPLED
  - name: full
    tags: [slow]
    where: IS_FORMAT && HAS_ALL_MODES
