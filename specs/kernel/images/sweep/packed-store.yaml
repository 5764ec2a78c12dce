description: Kernels and the host put each channel of a packed format into its own bits.
import: [lib/packed.yaml, lib/shapes.yaml, lib/writing.yaml, lib/moving.yaml]
where: IS_ITS_SHAPE
let:
  TOP: (1 << BITS) - 1
  LEVELS: int4[195] = random(0, TOP)
  # The bits that no channel uses are undefined.
  OLD: T[195] = PIXELS[i] % (1 << USED)
functions:
  packed(level): (((((level.x << BITS.y) + level.y) << BITS.z) + level.z) << BITS.w) + level.w
  padded(value): >-
    one_of(value, T(value + (1 << USED)), T(value + (2 << USED)), T(value + (3 << USED)))
buffers:
  colours: float4[195] = 1.0 * LEVELS[i] / max(TOP, 1)
cases:
  - name: write
    rule: [image-channel-data-types-table, c:built-in-image-write-functions]
    images:
      target: T${DIMENSIONS} = OLD[NTH] with CL_MEM_WRITE_ONLY, ORDER, TYPE, KIND
    run: write_float(target, colours)
    global: COUNT
    expect:
      target: padded(if(is_kept(NTH), OLD[NTH], packed(LEVELS[NTH])))
  - name: fill
    rule: [image-channel-data-types-table, clEnqueueFillImage]
    call: clEnqueueFillImage(queue, picture, colours[0], ORIGIN, REGION)
    expect:
      picture: padded(if(is_in_box(NTH), packed(LEVELS[0]), OLD[NTH]))
  - name: transfer
    rule: _reading_writing_and_copying_image_objects
    do: move_box()
