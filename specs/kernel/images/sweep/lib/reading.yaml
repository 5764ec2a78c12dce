library: true
description: >-
  Reads an image without a sampler, and through every sampler of some addressing modes. OpenCL sets no precision for a
  blend or for a normalized coordinate. So a blend gets a loose tolerance, and a normalized coordinate lies either well
  inside a pixel or on its edge, where both neighbours pass.
matrix:
  MODES, NTH_MODE:
    no-sampler: ["[0]", 0]
    inside: ["[CL_ADDRESS_NONE]", 1]
    edge: ["[CL_ADDRESS_CLAMP_TO_EDGE]", 2]
    border: ["[CL_ADDRESS_CLAMP]", 3]
    repeat: ["[CL_ADDRESS_REPEAT]", 4]
    mirror: ["[CL_ADDRESS_MIRRORED_REPEAT]", 5]
    all: [EVERY_MODE, 6]
source: |
  #if ${IS_DEPTH} && defined(cl_khr_depth_images)
  #pragma OPENCL EXTENSION cl_khr_depth_images : enable
  #endif
  #if ${if(KIND == CL_MEM_OBJECT_IMAGE1D_BUFFER, 1, 0)}
  #define SAMPLED(read, at) 0
  #else
  #define SAMPLED(read, at) read(picture, how, at.${AXES})
  #endif
  #define READ(C, read) \
    kernel void read_##C(read_only image${SHAPE}${if(IS_DEPTH == 1, "_depth", "")}_t picture, sampler_t how, int form, \
                         global const float4 *places, global C##4 *out) { \
      size_t id = get_global_id(0); \
      float4 real = places[id]; \
      int4 whole = convert_int4(real); \
      if (form == 0) out[id] = read(picture, whole.${AXES}); \
      else if (form == 1) out[id] = SAMPLED(read, whole); \
      else out[id] = SAMPLED(read, real); \
    }
  READ(float, read_imagef)
  #if !${IS_DEPTH}
  READ(int, read_imagei)
  READ(uint, read_imageui)
  #endif
let:
  EVERY_MODE: >-
    [CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_REPEAT, CL_ADDRESS_MIRRORED_REPEAT, CL_ADDRESS_CLAMP, CL_ADDRESS_NONE]
  IS_DEPTH: 0
  # An image buffer takes no sampler.
  IS_BUFFER: KIND == CL_MEM_OBJECT_IMAGE1D_BUFFER
  HAS_ONE_MODE: if(IS_BUFFER, NTH_MODE == 0, NTH_MODE > 0 && NTH_MODE < 6)
  HAS_ALL_MODES: NTH_MODE == if(IS_BUFFER, 0, 6)
  BLENDS: C == float && not (IS_EMBEDDED && IS_REAL)
  ULPS: if(IS_EMBEDDED, 2, 1.5)
  SLACK: 0
  INNER: int4[96] = random(0, SIZE - 1)
  INNER_REAL: float4[96] = if(lane == 3, 0, INNER[i] + if(lane == LAYER, random(-0.4, 0.4), random(0.1, 0.9)))
  # All the pixels of a blend at these lie inside.
  INNER_BLEND: float4[96] = if(lane == LAYER, INNER_REAL[i], min(max(INNER_REAL[i], 0.6), SIZE - 0.6))
  # These leave the image along no axis, along one by a pixel, or along any by up to two images.
  OUTER: >-
    int4[96] = if(lane == LAYER || lane == 3 || i % 3 == 0, INNER[i],
    if(i % 3 == 1, if(lane == i / 3 % 3, if(i % 2 == 0, -1, SIZE), INNER[i]), random(-2 * SIZE, 3 * SIZE)))
  OUTER_REAL: float4[96] = OUTER[i] + if(i % 5 == 0, 0, INNER_REAL[i] - INNER[i])
  # A device may round before it wraps, and so by more than the wrapped coordinate shows. The only edges that these lie
  # on are the image's own, which are whole numbers once normalized.
  WRAPPED_REAL: float4[96] = OUTER[i] + if(i % 5 == 0 && OUTER[i] % SIZE == 0, 0, INNER_REAL[i] - INNER[i])
buffers:
  places: float4[96]
  out: vec(C, 4)[96]
functions:
  # Only sRGB has slack, which shrinks with the slope of its curve, so that dark colours are judged too.
  slack_at(colour): if(SLACK == 0, 0, SLACK * (0.04 + pow(fmin(fabs(colour), 1), 0.58)))
  wraps(mode): mode == CL_ADDRESS_REPEAT || mode == CL_ADDRESS_MIRRORED_REPEAT
  # The forms are 0 for no sampler, 1 for integer coordinates and 2 for real ones.
  pixel(image, how, form, at): >-
    if(form == 0, read_image${SUFFIX}(image, convert_int4(at).${AXES}),
    if(form == 1, read_image${SUFFIX}(image, how, convert_int4(at).${AXES}),
    read_image${SUFFIX}(image, how, at.${AXES})))
procedures:
  # The kernel reads `image`, and the reference reads `twin`, which has the same format and pixels.
  read(image, twin, form, is_normalized, address_mode, filter, at):
    - write: {places: "if(is_normalized && lane != LAYER, at[i] / SIZE, at[i])", out: poison}
      run: read_${C}(image, sampler(if(is_normalized, CL_TRUE, CL_FALSE), address_mode, filter), int(form), places, out)
      global: 96
    - when: C == float
      expect:
        out: >-
          pixel(twin, sampler(if(is_normalized, CL_TRUE, CL_FALSE), address_mode, filter), form, places[i])
          within ULPS ulp or if(filter == CL_FILTER_LINEAR, SLACK + 0.03, slack_at(result(out)[i])) abs
    - when: C != float
      expect:
        out: pixel(twin, sampler(if(is_normalized, CL_TRUE, CL_FALSE), address_mode, filter), form, places[i])
  read_all(image, twin):
    - do: read(image, twin, 0, false, CL_ADDRESS_NONE, CL_FILTER_NEAREST, INNER)
    - when: NTH_MODE != 0
      for: mode in MODES
      steps:
        - let: {stays: mode == CL_ADDRESS_NONE}
        - when: not wraps(mode)
          do: read(image, twin, 1, false, mode, CL_FILTER_NEAREST, if(stays, INNER, OUTER))
        - for: normalized in if(wraps(mode), [true], [false, true])
          steps:
            - do: read(image, twin, 2, normalized, mode, CL_FILTER_NEAREST,
                if(stays, INNER_REAL, if(wraps(mode), WRAPPED_REAL, OUTER_REAL)))
            - when: BLENDS
              do: read(image, twin, 2, normalized, mode, CL_FILTER_LINEAR, if(stays, INNER_BLEND, OUTER_REAL))
