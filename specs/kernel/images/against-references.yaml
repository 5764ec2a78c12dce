description: >-
  Reads at any coordinates give what the specification's formulas do. It sets no precision for a blend, nor for a
  normalized coordinate, so blends get a loose tolerance and only unnormalized coordinates lie on the edges of pixels.
rule: c:addressing-and-filter-modes
requires:
  - device.image_support
  - opencl >= 1.2
source: |
  #define PARAMETERS(Image, T) read_only Image picture, sampler_t how, global const float4 *places, global T *out
  #define READ(name, Image, T, read, ...) \
    kernel void name(PARAMETERS(Image, T)) { \
      float4 at = places[get_global_id(0)]; \
      out[get_global_id(0)] = read(picture, __VA_ARGS__); \
    }
  READ(in_1d, image1d_t, float4, read_imagef, how, at.x)
  READ(in_2d, image2d_t, float4, read_imagef, how, at.xy)
  READ(in_1d_array, image1d_array_t, float4, read_imagef, how, at.xy)
  READ(in_2d_array, image2d_array_t, float4, read_imagef, how, at)
  READ(in_buffer, image1d_buffer_t, float4, read_imagef, (int)at.x)
  READ(int_in_2d, image2d_t, int4, read_imagei, how, at.xy)
  READ(uint_in_2d, image2d_t, uint4, read_imageui, how, at.xy)
  #if ${if(device.image3d_max_depth > 0, 1, 0)}
  READ(in_3d, image3d_t, float4, read_imagef, how, at)
  #endif
let:
  NORMALIZED: false
  ADDRESS: CL_ADDRESS_CLAMP
  FILTER: CL_FILTER_NEAREST
  HOW: sampler(if(NORMALIZED, CL_TRUE, CL_FALSE), ADDRESS, FILTER)
  SIZE: int4(7, 5, 3, 1)
  # In pixels. Half the places are near the image, and the rest up to two images away.
  ANY: float4[256] = if(i % 2 == 0, random(-1.0, SIZE + 1.0), random(-2.0 * SIZE, 3.0 * SIZE))
  AT: >-
    float4[256] = if(NORMALIZED, (floor(ANY[i]) + 0.1 + 0.8 * fract(ANY[i])) / SIZE,
    if(i % 8 == 0, floor(ANY[i]), ANY[i]))
  ULPS: if(device.profile == "EMBEDDED_PROFILE", 2, 1.5)
  SLACK: if(FILTER == CL_FILTER_LINEAR, 0.02, 0)
buffers:
  places: float4[256] = AT
  out: float4[256]
global: 256
expect:
  out: read_imagef(picture, HOW, places[i].xy) within ULPS ulp or SLACK abs
cases:
  - name: 2d
    matrix:
      N, A:
        - [false, CLAMP_TO_EDGE]
        - [false, CLAMP]
        - [true, CLAMP]
        - [true, REPEAT]
        - [true, MIRRORED_REPEAT]
      F: [NEAREST, LINEAR]
    let: {NORMALIZED: N, ADDRESS: "CL_ADDRESS_${A}", FILTER: "CL_FILTER_${F}"}
    images:
      picture: uchar4[5][7] = random() with CL_MEM_READ_ONLY, CL_BGRA, CL_UNORM_INT8
    run: in_2d(picture, HOW, places, out)
  - name: 1d
    let: {NORMALIZED: true, ADDRESS: CL_ADDRESS_REPEAT, FILTER: CL_FILTER_LINEAR}
    images:
      picture: ushort4[7] = random() with CL_MEM_READ_ONLY, CL_RGBA, CL_UNORM_INT16
    run: in_1d(picture, HOW, places, out)
    expect:
      out: read_imagef(picture, HOW, places[i].x) within SLACK abs
  - name: buffer
    rule: c:built-in-image-sampler-less-read-functions
    images:
      picture: half4[7] = random(-9.0, 9.0) with CL_MEM_READ_ONLY, CL_RGBA, CL_HALF_FLOAT, CL_MEM_OBJECT_IMAGE1D_BUFFER
    buffers:
      places: float4[256] = i % 7
    run: in_buffer(picture, HOW, places, out)
    expect:
      out: read_imagef(picture, i % 7)
  - name: 3d
    requires: device.image3d_max_depth > 0
    matrix:
      A, F: [[REPEAT, NEAREST], [MIRRORED_REPEAT, LINEAR], [CLAMP, LINEAR]]
    let: {NORMALIZED: true, ADDRESS: "CL_ADDRESS_${A}", FILTER: "CL_FILTER_${F}"}
    images:
      picture: uchar4[3][5][7] = random() with CL_MEM_READ_ONLY, CL_RGBA, CL_UNORM_INT8
    run: in_3d(picture, HOW, places, out)
    expect:
      out: read_imagef(picture, HOW, places[i]) within ULPS ulp or SLACK abs
  - name: 1d-array
    rule: [c:addressing-and-filter-modes, c:selecting-an-image-from-an-image-array]
    let: {FILTER: CL_FILTER_LINEAR}
    images:
      picture: uchar4[5][7] = random() with CL_MEM_READ_ONLY, CL_RGBA, CL_UNORM_INT8, CL_MEM_OBJECT_IMAGE1D_ARRAY
    run: in_1d_array(picture, HOW, places, out)
  - name: 2d-array
    rule: [c:addressing-and-filter-modes, c:selecting-an-image-from-an-image-array]
    let: {FILTER: CL_FILTER_LINEAR}
    images:
      picture: uchar4[3][5][7] = random() with CL_MEM_READ_ONLY, CL_RGBA, CL_UNORM_INT8, CL_MEM_OBJECT_IMAGE2D_ARRAY
    run: in_2d_array(picture, HOW, places, out)
    expect:
      out: read_imagef(picture, HOW, places[i]) within SLACK abs
  - name: integers
    matrix:
      T, OUT, READ, TYPE:
        signed: [short, int, read_imagei, SIGNED_INT16]
        unsigned: [uint, uint, read_imageui, UNSIGNED_INT32]
    let: {NORMALIZED: true, ADDRESS: CL_ADDRESS_MIRRORED_REPEAT}
    images:
      picture: vec(T, 4)[5][7] = random() with CL_MEM_READ_ONLY, CL_RGBA, CL_${TYPE}
    buffers:
      out: vec(OUT, 4)[256]
    run: ${OUT}_in_2d(picture, HOW, places, out)
    expect:
      out: ${READ}(picture, HOW, places[i].xy)
  - name: format
    rule: [c:conversion-rules, c:determining-the-border-color-or-value]
    matrix:
      ORDER, TYPE, T:
        - [RGBA, SNORM_INT8, char4]
        - [ARGB, UNORM_INT8, uchar4]
        - [A, UNORM_INT16, ushort]
        - [RG, SNORM_INT16, short2]
        - [INTENSITY, UNORM_INT8, uchar]
        - [LUMINANCE, UNORM_INT16, ushort]
        - [RGB, UNORM_SHORT_565, ushort]
        - [RGB, UNORM_SHORT_555, ushort]
        - [RGB, UNORM_INT_101010, uint]
        - [RGBA, UNORM_INT_101010_2, uint]
    images:
      picture: >-
        T[5][7] = if(j < 2, cycle(T.scalar.min, T.scalar.max, 0), random())
        with CL_MEM_READ_ONLY, CL_${ORDER}, CL_${TYPE}
    run: in_2d(picture, HOW, places, out)
  - name: made by calls
    let: {NORMALIZED: true}
    steps:
      - call: >-
          picture = clCreateImage(image_format = cl_image_format(CL_BGRA, CL_UNORM_INT8),
          image_desc = cl_image_desc(image_type = CL_MEM_OBJECT_IMAGE2D, image_width = 7, image_height = 5))
      - call: >-
          how = clCreateSampler(normalized_coords = CL_TRUE, addressing_mode = CL_ADDRESS_REPEAT,
          filter_mode = CL_FILTER_NEAREST)
      - write: {picture: random()}
        run: in_2d(picture, how, places, out)
        global: 256
        expect:
          out: read_imagef(picture, how, places[i].xy) within ULPS ulp
      - when: opencl >= 2.0
        call: how = clCreateSamplerWithProperties(sampler_properties = [CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, 0])
      - when: opencl >= 2.0
        run: in_2d(picture, how, places, out)
        global: 256
        expect:
          out: read_imagef(picture, how, places[i].xy) within 0.02 abs
  - name: srgb
    description: Half a step of an sRGB value is at most 0.0045 in linear terms.
    rule: c:conversion-rules-for-srgba-and-sbgra-images
    matrix:
      F: [NEAREST, LINEAR]
    let: {FILTER: "CL_FILTER_${F}"}
    images:
      picture: uchar4[5][7] = random() with CL_MEM_READ_ONLY, CL_sRGBA, CL_UNORM_INT8
    run: in_2d(picture, HOW, places, out)
    expect:
      out: read_imagef(picture, HOW, places[i].xy) within SLACK + 0.0045 abs
  - name: depth
    rule: [c:cl_khr_depth_images, c:built-in-image-read-functions]
    requires: has("cl_khr_depth_images")
    source: |
      #pragma OPENCL EXTENSION cl_khr_depth_images : enable
      kernel void in_depth(read_only image2d_depth_t picture, sampler_t how, global const float4 *places,
                           global float *out) {
        out[get_global_id(0)] = read_imagef(picture, how, places[get_global_id(0)].xy);
      }
    images:
      picture: ushort[5][7] = random() with CL_MEM_READ_ONLY, CL_DEPTH, CL_UNORM_INT16
    buffers:
      out: float[256]
    run: in_depth(picture, HOW, places, out)
