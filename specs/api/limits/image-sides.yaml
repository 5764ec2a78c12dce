description: An image may be as long as the device reports along each axis, and kernels reach its far end.
matrix:
  SHAPE, KIND, AXES, DIMENSIONS, NTH, AXIS, QUERY, LIMIT:
    1d-width: [1d, IMAGE1D, x, "[W]", i, 0, image2d_max_width, IMAGE2D_MAX_WIDTH]
    2d-width: [2d, IMAGE2D, xy, "[H][W]", i * W + j, 0, image2d_max_width, IMAGE2D_MAX_WIDTH]
    2d-height: [2d, IMAGE2D, xy, "[H][W]", i * W + j, 1, image2d_max_height, IMAGE2D_MAX_HEIGHT]
    3d-width: [3d, IMAGE3D, xyzw, "[D][H][W]", (i * H + j) * W + k, 0, image3d_max_width, IMAGE3D_MAX_WIDTH]
    3d-height: [3d, IMAGE3D, xyzw, "[D][H][W]", (i * H + j) * W + k, 1, image3d_max_height, IMAGE3D_MAX_HEIGHT]
    3d-depth: [3d, IMAGE3D, xyzw, "[D][H][W]", (i * H + j) * W + k, 2, image3d_max_depth, IMAGE3D_MAX_DEPTH]
    1d-array-width: [1d_array, IMAGE1D_ARRAY, xy, "[H][W]", i * W + j, 0, image2d_max_width, IMAGE2D_MAX_WIDTH]
    1d-array-layers: [1d_array, IMAGE1D_ARRAY, xy, "[H][W]", i * W + j, 1, image_max_array_size, IMAGE_MAX_ARRAY_SIZE]
    2d-array-width: [2d_array, IMAGE2D_ARRAY, xyzw, "[D][H][W]", (i * H + j) * W + k, 0, image2d_max_width,
      IMAGE2D_MAX_WIDTH]
    2d-array-height: [2d_array, IMAGE2D_ARRAY, xyzw, "[D][H][W]", (i * H + j) * W + k, 1, image2d_max_height,
      IMAGE2D_MAX_HEIGHT]
    2d-array-layers: [2d_array, IMAGE2D_ARRAY, xyzw, "[D][H][W]", (i * H + j) * W + k, 2, image_max_array_size,
      IMAGE_MAX_ARRAY_SIZE]
rule: CL_DEVICE_${LIMIT}
requires: [device.image_support, opencl >= 1.2, LENGTH > 0]
source: |
  #ifdef cl_khr_3d_image_writes
  #pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
  #endif
  kernel void probe(read_only image${SHAPE}_t from, global const int4 *places, global uint4 *found,
                    ${if(CAN_WRITE, "write_only", "read_only")} image${SHAPE}_t to) {
    found[get_global_id(0)] = read_imageui(from, places[get_global_id(0)].${AXES});
  #if ${if(CAN_WRITE, 1, 0)}
    write_imageui(to, places[get_global_id(0)].${AXES}, (uint4)(255));
  #endif
  }
let:
  LENGTH: device.${QUERY}
  W: if(AXIS == 0, LENGTH, 3)
  H: if(AXIS == 1, LENGTH, if(len("${AXES}") > 1, 2, 1))
  D: if(AXIS == 2, LENGTH, if(len("${AXES}") > 2, 2, 1))
  CAN_WRITE: >-
    if("${SHAPE}" == "3d", has("cl_khr_3d_image_writes"), "${SHAPE}" != "2d_array" || opencl >= 2.0 ||
    device.profile == "FULL_PROFILE" || has("cles_khr_2d_image_array_writes"))
functions:
  # Eight pixels, evenly spaced, of which the last is the image's.
  spot(n): W * H * D - 1 - n * (W * H * D / 8)
  is_spot(nth): (W * H * D - 1 - nth) % (W * H * D / 8) == 0 && nth >= spot(7)
  pixel(nth, channel): (nth >> 7 * channel) % 128
images:
  from: uchar4${DIMENSIONS} = pixel(NTH, lane) with CL_MEM_READ_ONLY, CL_RGBA, CL_UNSIGNED_INT8, CL_MEM_OBJECT_${KIND}
  to: uchar4${DIMENSIONS} = pixel(NTH, lane) with CL_RGBA, CL_UNSIGNED_INT8, CL_MEM_OBJECT_${KIND}
buffers:
  places: int4[8] = int4(spot(i) % W, spot(i) / W % H, spot(i) / W / H, 0)
  found: uint4[8]
run: probe(from, places, found, to)
global: 8
expect:
  found: pixel(spot(i), lane)
  to: if(CAN_WRITE && is_spot(NTH), 255, pixel(NTH, lane))
