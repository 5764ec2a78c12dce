description: A box of pixels is read, written and copied unchanged, in every format and type of image.
import: [lib/formats.yaml, lib/shapes.yaml, lib/moving.yaml]
rule: _reading_writing_and_copying_image_objects
do: move_box()
cases:
  - name: sample
    where: IS_FORMAT && IS_ITS_SHAPE
  - name: rest
    tags: [slow]
    where: IS_FORMAT && not IS_ITS_SHAPE
