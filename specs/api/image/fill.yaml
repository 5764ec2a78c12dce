description: >-
  clEnqueueFillImage converts a colour in RGBA order to the image's channel order and type, as a kernel's write would.
rule: clEnqueueFillImage
requires: opencl >= 1.2

cases:
  - name: channel types
    matrix:
      CHANNEL, PIXEL, COLOUR, STORED:
        CL_UNORM_INT8: [CL_UNORM_INT8, uchar4, "float4(0, 0.2, 0.6, 1)", "0, 51, 153, 255"]
        CL_UNORM_INT16: [CL_UNORM_INT16, ushort4, "float4(0, 0.2, 0.6, 1)", "0, 13107, 39321, 65535"]
        CL_SNORM_INT8: [CL_SNORM_INT8, char4, "float4(0, -10.0 / 127, 100.0 / 127, 1)", "0, -10, 100, 127"]
        CL_SNORM_INT16: [CL_SNORM_INT16, short4, "float4(0, -10.0 / 32767, 100.0 / 32767, 1)", "0, -10, 100, 32767"]
        CL_SIGNED_INT8: [CL_SIGNED_INT8, char4, "int4(-128, -2, 3, 127)", "-128, -2, 3, 127"]
        CL_SIGNED_INT16: [CL_SIGNED_INT16, short4, "int4(-32768, -2, 300, 32767)", "-32768, -2, 300, 32767"]
        CL_SIGNED_INT32: [CL_SIGNED_INT32, int4, "int4(INT_MIN, -2, 70000, INT_MAX)", "INT_MIN, -2, 70000, INT_MAX"]
        CL_UNSIGNED_INT8: [CL_UNSIGNED_INT8, uchar4, "uint4(1, 2, 128, 255)", "1, 2, 128, 255"]
        CL_UNSIGNED_INT16: [CL_UNSIGNED_INT16, ushort4, "uint4(1, 300, 32768, 65535)", "1, 300, 32768, 65535"]
        CL_UNSIGNED_INT32:
          - CL_UNSIGNED_INT32
          - uint4
          - "uint4(1, 70000, 1 << 31, UINT_MAX)"
          - "1, 70000, 1 << 31, UINT_MAX"
        CL_HALF_FLOAT: [CL_HALF_FLOAT, half4, "float4(0.25, -1.5, 2048, 65504)", "0.25, -1.5, 2048, 65504"]
        CL_FLOAT: [CL_FLOAT, float4, "float4(0.1, -1.5, 1e30, 4)", "0.1, -1.5, 1e30, 4"]
    images: &rgba
      picture: ${PIXEL}[3][5] = 0 with CL_RGBA, CHANNEL
    call: clEnqueueFillImage(queue, picture, COLOUR)
    expect:
      picture: ${PIXEL}(${STORED})

  - name: colours out of range saturate
    matrix:
      CHANNEL, PIXEL, COLOUR, STORED:
        CL_UNORM_INT8: [CL_UNORM_INT8, uchar4, "float4(-0.5, 1.5, 300, 1)", "0, 255, 255, 255"]
        CL_UNORM_INT16: [CL_UNORM_INT16, ushort4, "float4(-0.5, 1.5, 300, 1)", "0, 65535, 65535, 65535"]
        CL_SIGNED_INT8: [CL_SIGNED_INT8, char4, "int4(-129, 128, 256, 1)", "-128, 127, 127, 1"]
        CL_UNSIGNED_INT16: [CL_UNSIGNED_INT16, ushort4, "uint4(65536, 70000, 1 << 30, 1)", "65535, 65535, 65535, 1"]
    images: *rgba
    call: clEnqueueFillImage(queue, picture, COLOUR)
    expect:
      picture: ${PIXEL}(${STORED})

  - name: channel orders
    matrix:
      ORDER, PIXEL, STORED:
        CL_BGRA: [CL_BGRA, uchar4, "153, 102, 51, 204"]
        CL_ARGB: [CL_ARGB, uchar4, "204, 51, 102, 153"]
        CL_ABGR: [CL_ABGR, uchar4, "204, 153, 102, 51"]
        CL_RG: [CL_RG, uchar2, "51, 102"]
        CL_RA: [CL_RA, uchar2, "51, 204"]
        CL_R: [CL_R, uchar, 51]
        CL_A: [CL_A, uchar, 204]
        CL_LUMINANCE: [CL_LUMINANCE, uchar, 51]
        CL_INTENSITY: [CL_INTENSITY, uchar, 51]
    images:
      picture: ${PIXEL}[3][5] = 0 with ORDER, CL_UNORM_INT8
    call: clEnqueueFillImage(queue, picture, float4(0.2, 0.4, 0.6, 0.8))
    expect:
      picture: ${PIXEL}(${STORED})

  - name: depth takes one number
    images:
      picture: float[3][5] = 0 with CL_DEPTH, CL_FLOAT
    call: clEnqueueFillImage(queue, picture, float(0.375))
    expect: {picture: 0.375}

  - name: whatever the flags
    matrix:
      FLAG: [CL_MEM_READ_ONLY, CL_MEM_HOST_NO_ACCESS, CL_MEM_USE_HOST_PTR]
    images:
      picture: uchar4[3][5] = 0 with CL_RGBA, CL_UNSIGNED_INT8, FLAG
    call: clEnqueueFillImage(queue, picture, uint4(1, 2, 3, 4))
    expect: {picture: 1 + lane}

  - name: no colour
    images:
      picture: uchar4[3][5] with CL_RGBA, CL_UNSIGNED_INT8
    call: clEnqueueFillImage(queue, picture, NULL)
    error: CL_INVALID_VALUE
