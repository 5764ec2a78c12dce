library: true
description: Pixels for an image of the sweep, and what a colour becomes when it is stored in one.
requires: [device.image_support, opencl >= 1.2]
let:
  IS_EMBEDDED: device.profile == "EMBEDDED_PROFILE"
  IS_REAL: T == half || T == float
  PIXEL: vec(T, LANES)
  SIZE: int4(13, HEIGHT, DEPTH, 1)
  # Reals stay small, so that one absolute tolerance suits all blends.
  PIXELS: >-
    PIXEL[195] = if(IS_REAL, cycle(1, -1, 1) * random(0.01, 1.0), if(i % 4 == 3, cycle(T.min, T.max, 0), random()))
  # How far a normalized channel may be from the scaled colour.
  STEP: if(IS_EMBEDDED, 1, 0.6)
functions:
  # The two lowest values of a signed channel both stand for -1.
  scaled(colour): one_of(clamp(colour * T.max, T.min, T.max), clamp(colour * T.max, max(T.min, -T.max), T.max))
