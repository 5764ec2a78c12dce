description: Packed formats read right in every type of image, through every sampler and through none.
import: [lib/packed.yaml, lib/shapes.yaml, lib/reading.yaml]
rule: [image-channel-data-types-table, c:image-addressing-and-filtering]
images:
  picture: T${DIMENSIONS} = PIXELS[NTH] with CL_MEM_READ_ONLY, ORDER, TYPE, KIND
do: read_all(picture, picture)
cases:
  - name: sample
    where: IS_ITS_SHAPE && HAS_ALL_MODES
  - name: rest
    tags: [slow]
    where: not IS_ITS_SHAPE && HAS_ALL_MODES
