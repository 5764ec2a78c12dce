description: A write to every format in every type of image stores its colour, rounded or saturated, and no other pixel.
import: [lib/formats.yaml, lib/shapes.yaml, lib/writing.yaml]
rule: [c:built-in-image-write-functions, c:conversion-rules]
let:
  # Every third colour may be out of range.
  ANY: >-
    vec(C, 4)[195] = if(C == float, cycle(1, 1, -1, 1, 1) * random(0.001, if(i % 3 == 0, 3.0, 1.0)),
    if(i % 3 == 0, random(), random(T.min, T.max)))
images:
  picture: PIXEL${DIMENSIONS} = PIXELS[NTH] with CL_MEM_WRITE_ONLY, ORDER, TYPE, KIND
buffers:
  # OpenCL does not say which lane a grey pixel takes.
  colours: vec(C, 4)[195] = if(IS_GREY, ANY[i].xxxx, ANY[i])
functions:
  given(nth): colours[nth].${CHANNELS}
steps:
  - run: write_${C}(picture, colours)
    global: COUNT
  - when: T == float
    expect:
      picture: if(is_kept(NTH), PIXELS[NTH], given(NTH))
  - when: T == half
    expect:
      picture: if(is_kept(NTH), PIXELS[NTH], one_of(given(NTH), convert_${vec(half, LANES)}_rtz(given(NTH))))
  - when: C != float
    expect:
      picture: if(is_kept(NTH), PIXELS[NTH], clamp(given(NTH), T.min, T.max))
  - when: C == float && not IS_REAL
    expect:
      picture: if(is_kept(NTH), PIXELS[NTH], scaled(given(NTH))) within if(is_kept(NTH), 0, STEP) abs
cases:
  - name: sample
    where: IS_FORMAT && (IS_ITS_SHAPE || IS_COMMON)
  - name: rest
    tags: [slow]
    where: IS_FORMAT && not (IS_ITS_SHAPE || IS_COMMON)
  - name: volumes
    rule: cl_khr_3d_image_writes
    where: ORDER == CL_RGBA && KIND == CL_MEM_OBJECT_IMAGE3D && IS_REAL
