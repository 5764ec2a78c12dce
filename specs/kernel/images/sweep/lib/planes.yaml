library: true
description: A 2D image that lies in a buffer, with room between its rows, in a format of each pixel size.
import: pixels.yaml
matrix:
  ORDER, TYPE, T, C, SUFFIX, LANES:
    r-uint8: [CL_R, CL_UNSIGNED_INT8, uchar, uint, ui, 1]
    rg-int8: [CL_RG, CL_SIGNED_INT8, char, int, i, 2]
    rgba-unorm8: [CL_RGBA, CL_UNORM_INT8, uchar, float, f, 4]
    rgba-int16: [CL_RGBA, CL_SIGNED_INT16, short, int, i, 4]
    rgba-float: [CL_RGBA, CL_FLOAT, float, float, f, 4]
  SHAPE, KIND, HEIGHT, DEPTH, AXES, LAYER: {2d: [2d, CL_MEM_OBJECT_IMAGE2D, 5, 1, xy, -1]}
requires: has("cl_khr_image2d_from_buffer")
let:
  FORMAT: cl_image_format(ORDER, TYPE)
  COLUMNS: (13 / device.image_pitch_alignment + 1) * device.image_pitch_alignment
  # A sub-buffer starts at this pixel, which suits the alignment of both sub-buffers and images.
  START: max(device.image_base_address_alignment, device.mem_base_addr_align / 8)
images:
  # It has the same pixels, and skips the case if the format is not offered.
  twin: PIXEL[5][13] = PIXELS[13 * i + j] with ORDER, TYPE
buffers:
  store: >-
    PIXEL[FROM + 5 * COLUMNS] = if(is_pixel(i - FROM), PIXELS[nth_pixel(i - FROM)], PIXELS[100 + i % 90])
functions:
  is_pixel(at): at >= 0 && at % COLUMNS < 13
  nth_pixel(at): at / COLUMNS * 13 + at % COLUMNS
procedures:
  make_plane():
    - let: {holder: store}
    - when: FROM != 0
      call: >-
        holder = clCreateSubBuffer(store, 0, CL_BUFFER_CREATE_TYPE_REGION,
        cl_buffer_region(FROM * sizeof(PIXEL), 5 * COLUMNS * sizeof(PIXEL)))
    - call: >-
        plane = clCreateImage(context, 0, FORMAT,
        cl_image_desc(KIND, 13, 5, image_row_pitch = COLUMNS * sizeof(PIXEL), buffer = holder))
