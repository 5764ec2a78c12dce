description: Integer images obey the addressing mode, and an array's layer is rounded to nearest even and then clamped.
rule: c:addressing-and-filter-modes
requires: [device.image_support, opencl >= 1.2]
source: |
  #define ID get_global_id(0)
  #define SAMPLE(T, suffix) \
    kernel void by_int_##T(read_only image2d_t picture, sampler_t how, global T##4 *out) { \
      int2 at = (int2)(ID % 16, ID / 16) - 6; \
      out[ID] = read_image##suffix(picture, how, at); \
    } \
    kernel void by_real_##T(read_only image2d_t picture, sampler_t how, global T##4 *out) { \
      float2 at = (float2)(ID % 16, ID / 16) - 5.5f; \
      out[ID] = read_image##suffix(picture, how, at / 4); \
    }
  SAMPLE(float, f) SAMPLE(int, i) SAMPLE(uint, ui)

  kernel void layer_1d(read_only image1d_array_t picture, global const float *layers, global float2 *out) {
    const sampler_t how = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
    out[ID].x = read_imagef(picture, how, (float2)(0.5f, layers[ID])).x;
    out[ID].y = read_imagef(picture, how, (int2)(0, (int)layers[ID])).x;
  }
  kernel void layer_2d(read_only image2d_array_t picture, global const float *layers, global float2 *out) {
    const sampler_t how = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
    out[ID].x = read_imagef(picture, how, (float4)(0.5f, 0.5f, layers[ID], 0)).x;
    out[ID].y = read_imagef(picture, how, (int4)(0, 0, (int)layers[ID], 0)).x;
  }
cases:
  - name: addressing
    matrix:
      T, TYPE: {float: [float, CL_FLOAT], int: [int, CL_SIGNED_INT32], uint: [uint, CL_UNSIGNED_INT32]}
      BY, ADDRESS:
        - [int, CLAMP_TO_EDGE]
        - [int, CLAMP]
        - [real, CLAMP_TO_EDGE]
        - [real, CLAMP]
        - [real, REPEAT]
        - [real, MIRRORED_REPEAT]
    let:
      MODE: CL_ADDRESS_${ADDRESS}
      # The pixel that each coordinate from -6 to 9 means. -1 is the border.
      PIXEL: >-
        int[16] = if(MODE == CL_ADDRESS_REPEAT, (i + 2) % 4,
        if(MODE == CL_ADDRESS_MIRRORED_REPEAT, min((i + 2) % 8, 7 - (i + 2) % 8),
        if(MODE == CL_ADDRESS_CLAMP && (i < 6 || i > 9), -1, clamp(i - 6, 0, 3))))
    images:
      picture: vec(T, 4)[4][4] = random(1, 1000000) with CL_RGBA, TYPE
    buffers:
      out: vec(T, 4)[16][16]
    run: by_${BY}_${T}(picture, sampler(if("${BY}" == "real", CL_TRUE, CL_FALSE), MODE, CL_FILTER_NEAREST), out)
    global: 256
    expect:
      out: if(PIXEL[i] < 0 || PIXEL[j] < 0, 0, picture[PIXEL[i]][PIXEL[j]])
  - name: layer
    rule: c:selecting-an-image-from-an-image-array
    matrix:
      SHAPE, KIND, ROWS: {1d-array: [1d, IMAGE1D_ARRAY, "[2]"], 2d-array: [2d, IMAGE2D_ARRAY, "[2][2]"]}
    images:
      picture: float4[4]${ROWS} = 10 + i with CL_RGBA, CL_FLOAT, CL_MEM_OBJECT_${KIND}
    buffers:
      layers: float[12] = -100, -1, -0.25, 0.5, 0.75, 1.25, 1.5, 2.5, 2.75, 3.5, 4, 100
      out: float2[12]
    run: layer_${SHAPE}(picture, layers, out)
    global: 12
    expect:
      out: 10 + clamp(if(lane == 0, rint(layers[i]), trunc(layers[i])), 0, 3)
