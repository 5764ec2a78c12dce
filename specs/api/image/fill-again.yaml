description: A fill converts its colour for its own image, whatever came before, and rounds and clamps it.
requires: opencl >= 1.2
rule: clEnqueueFillImage

cases:
  - name: one colour for several formats
    images:
      bytes: uchar4[2][3] = 0 with CL_RGBA, CL_UNORM_INT8
      shorts: ushort4[2][3] = 0 with CL_RGBA, CL_UNORM_INT16
      floats: float4[2][3] = 0 with CL_RGBA, CL_FLOAT
      halves: half4[2][3] = 0 with CL_RGBA, CL_HALF_FLOAT
    steps:
      - for: picture in [bytes, shorts, floats, halves]
        steps:
          - call: clEnqueueFillImage(queue, picture, float4(1, 0, 1, 1), [1, 1, 0], [2, 1, 1])
      - expect:
          bytes: if(i == 1 && j >= 1 && lane != 1, 255, 0)
          shorts: if(i == 1 && j >= 1 && lane != 1, 65535, 0)
          floats: if(i == 1 && j >= 1 && lane != 1, 1, 0)
          halves: if(i == 1 && j >= 1 && lane != 1, 1, 0)

  - name: with zeros after another colour
    images:
      picture: uchar4[3][5] = 9 with CL_RGBA, CL_UNSIGNED_INT8
    steps:
      - call: clEnqueueFillImage(queue, picture, uint4(1, 2, 3, 4), [0, 0, 0], [5, 2, 1])
      - call: clEnqueueFillImage(queue, picture, uint4(0), [0, 0, 0], [5, 1, 1])
      - call: clEnqueueFillImage(queue, picture, uint4(0, 0, 0, 7), [4, 0, 0], [1, 3, 1])
        expect:
          picture: if(j == 4, if(lane == 3, 7, 0), if(i == 0, 0, if(i == 1, lane + 1, 9)))

  - name: colours that no channel holds
    requires: device.profile == "FULL_PROFILE"
    matrix:
      # A conversion may be off by 0.6, so the inexact values lie a fifth from a whole number.
      CHANNEL, PIXEL, COLOUR, STORED:
        unorm8-special: [CL_UNORM_INT8, uchar4, "float4(nan, inf, -inf, 1e20)", "0, 255, 0, 255"]
        unorm16-special: [CL_UNORM_INT16, ushort4, "float4(nan, inf, -inf, 1e20)", "0, 65535, 0, 65535"]
        snorm8-special: [CL_SNORM_INT8, char4, "float4(nan, inf, 2, 1e20)", "0, 127, 127, 127"]
        unorm8-between: [CL_UNORM_INT8, uchar4, "float4(0.8 / 255, 1.2 / 255, 99.8 / 255, 0.999)", "1, 1, 100, 255"]
        snorm8-between: [CL_SNORM_INT8, char4, "float4(0.8 / 127, -0.8 / 127, -9.2 / 127, 0.999)", "1, -1, -9, 127"]
        int16: [CL_SIGNED_INT16, short4, "int4(INT_MIN, INT_MAX, -32769, 32768)", "-32768, 32767, -32768, 32767"]
        uint8: [CL_UNSIGNED_INT8, uchar4, "uint4(UINT_MAX, 1 << 31, 256, 0)", "255, 255, 255, 0"]
    images:
      picture: ${PIXEL}[2][3] = 9 with CL_RGBA, CHANNEL
    call: clEnqueueFillImage(queue, picture, COLOUR)
    expect:
      picture: ${PIXEL}(${STORED})
