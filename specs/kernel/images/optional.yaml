description: Packed, sRGB, depth and half images behave as specified on the devices that offer them.
requires: [device.image_support, opencl >= 1.2]
source: |
  #define AT (int2)(get_global_id(0), get_global_id(1))
  #define SLOT (get_global_id(1) * get_global_size(0) + get_global_id(0))
  kernel void peek(read_only image2d_t picture, global float4 *out) { out[SLOT] = read_imagef(picture, AT); }
global: [16, 16]
cases:
  - name: packed
    rule: c:converting-normalized-integer-channel-data-types-to-floating-point-values
    matrix: &packed
      TYPE, T, RED, GREEN, BLUE:
        - [SHORT_565, ushort, 5, 6, 5]
        - [SHORT_555, ushort, 5, 5, 5]
        - [INT_101010, uint, 10, 10, 10]
    let:
      ULPS: if(device.profile == "EMBEDDED_PROFILE", 2, 1.5)
      SHIFT: [GREEN + BLUE, BLUE, 0]
      TOP: [(1 << RED) - 1, (1 << GREEN) - 1, (1 << BLUE) - 1]
    images:
      picture: T[16][16] = random() with CL_MEM_READ_ONLY, CL_RGB, CL_UNORM_${TYPE}
    buffers: {out: "float4[16][16]"}
    run: peek(picture, out)
    expect:
      out: if(lane == 3, 1.0, 1.0 * ((picture[i][j] >> SHIFT[lane]) & TOP[lane]) / TOP[lane]) within ULPS ulp
  - name: write-packed
    rule: c:converting-floating-point-values-to-normalized-integer-channel-data-types
    matrix: *packed
    source: |
      kernel void poke(write_only image2d_t picture, global const float4 *x) {
        write_imagef(picture, (int2)(get_global_id(0), get_global_id(1)), x[16 * get_global_id(1) + get_global_id(0)]);
      }
    functions:
      pack(level): (((level.x << GREEN) + level.y) << BLUE) + level.z
    let:
      TOP: uint4((1 << RED) - 1, (1 << GREEN) - 1, (1 << BLUE) - 1, 1)
      LEVEL: uint4[16][16] = random(0, TOP)
    images:
      picture: T[16][16] with CL_MEM_WRITE_ONLY, CL_RGB, CL_UNORM_${TYPE}
    buffers: {x: "float4[16][16] = 1.0 * LEVEL[i][j] / TOP"}
    run: poke(picture, x)
    check: >-
      all(result(picture)[n / 16][n % 16] % (1 << (RED + GREEN + BLUE)) == pack(LEVEL[n / 16][n % 16])
      for n in 0..256)
  - name: srgb
    description: The colours are made linear, to within half a step of the stored value, and alpha is not.
    rule: c:conversion-rules-for-srgba-and-sbgra-images
    requires: opencl >= 2.0
    functions:
      linear(level): if(level <= 0.04045, level / 12.92, pow((level + 0.055) / 1.055, 2.4))
    let:
      LEVEL: float4[16][16] = picture[i][j] / 255.0
    images:
      picture: uchar4[16][16] = uchar(16 * i + j + 64 * lane) with CL_MEM_READ_ONLY, CL_sRGBA, CL_UNORM_INT8
    buffers: {out: "float4[16][16]"}
    run: peek(picture, out)
    expect:
      out: >-
        if(lane == 3, LEVEL[i][j], linear(LEVEL[i][j]))
        within 0.5 / 255 * max(1 / 12.92, 2.4 / 1.055 * pow((LEVEL[i][j] + 0.057) / 1.055, 1.4)) abs
  - name: depth
    rule: [c:cl_khr_depth_images, c:built-in-image-write-functions]
    requires: has("cl_khr_depth_images") && (has("CL2.0") || has("CL3.0"))
    options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
    source: |
      kernel void halve(read_only image2d_depth_t from, write_only image2d_array_depth_t to) {
        int2 at = (int2)(get_global_id(0), get_global_id(1));
        write_imagef(to, (int4)(at, 0, 0), read_imagef(from, at));
        write_imagef(to, (int4)(at, 1, 0), read_imagef(from, at) * 0.5f);
      }
    images:
      from: float[16][16] = random(0.1, 1.0) with CL_DEPTH, CL_FLOAT
      to: float[2][16][16] with CL_DEPTH, CL_FLOAT, CL_MEM_OBJECT_IMAGE2D_ARRAY
    run: halve(from, to)
    expect:
      to: from[j][k] / (i + 1)
  - name: half
    rule: c:conversion-rules-for-half-precision-floating-point-channel-data-type
    requires: has(half)
    source: |
      #pragma OPENCL EXTENSION cl_khr_fp16 : enable
      kernel void swap(read_only image2d_t from, write_only image2d_t to) {
        int2 at = (int2)(get_global_id(0), get_global_id(1));
        write_imageh(to, at, read_imageh(from, at).wzyx);
      }
    images:
      from: half4[16][16] = random(1.0, 1000.0) with CL_RGBA, CL_HALF_FLOAT
      to: half4[16][16] with CL_RGBA, CL_HALF_FLOAT
    run: swap(from, to)
    expect:
      to: from[i][j].wzyx
