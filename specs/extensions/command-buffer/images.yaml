description: Recorded commands copy and fill regions of images of each kind, afresh at every replay.
import: shared.yaml
matrix:
  # The region starts at (2, Y, Z) and has 3 by HEIGHT by DEPTH pixels.
  TYPE, SLICES, ROWS, Y, Z, HEIGHT, DEPTH:
    2d: [CL_MEM_OBJECT_IMAGE2D, 1, 5, 1, 0, 2, 1]
    3d: [CL_MEM_OBJECT_IMAGE3D, 4, 5, 1, 2, 3, 2]
    2d-array: [CL_MEM_OBJECT_IMAGE2D_ARRAY, 4, 5, 3, 1, 2, 2]
requires:
  - device.image_support
  - TYPE != CL_MEM_OBJECT_IMAGE3D || device.image3d_max_depth > 0
let:
  ORIGIN: "[2, Y, Z]"
  REGION: "[3, HEIGHT, DEPTH]"
  COUNT: SLICES * ROWS * 7
  OLD: uint[COUNT] = random()
  NEW: uint[COUNT] = random()
functions:
  inside(n): >-
    n % 7 >= 2 && n % 7 < 5 && n / 7 % ROWS >= Y && n / 7 % ROWS < Y + HEIGHT
    && n / 7 / ROWS >= Z && n / 7 / ROWS < Z + DEPTH
  place_in_region(n): ((n / 7 / ROWS - Z) * HEIGHT + n / 7 % ROWS - Y) * 3 + n % 7 - 2
  pixel_at(place): ((Z + place / 3 / HEIGHT) * ROWS + Y + place / 3 % HEIGHT) * 7 + 2 + place % 3
host:
  old: uint[COUNT] = OLD
  new: uint[COUNT] = NEW
  got: uint[COUNT]
procedures:
  # Binds `made`. Each pixel is read as one uint.
  make_image():
    - call: >-
        made = clCreateImage(flags = CL_MEM_COPY_HOST_PTR, image_format = cl_image_format(CL_RGBA, CL_UNSIGNED_INT8),
        image_desc = cl_image_desc(TYPE, 7, ROWS, SLICES, SLICES), host_ptr = old)
  finalize_and_see_no_change():
    - call: clFinalizeCommandBufferKHR(recording)
    - call: clEnqueueReadImage(image = picture, ptr = got)
      expect: {got: OLD}
setup:
  - do: make_image()
    let: {picture: made}
  - call: recording = clCreateCommandBufferKHR()
cases:
  - name: a fill
    rule: [clCommandFillImageKHR, cl_khr_command_buffer]
    host:
      color: uint4[1] = uint4(1, 2, 3, 4)
    steps:
      - call: clCommandFillImageKHR(recording, image = picture, fill_color = color, origin = ORIGIN, region = REGION)
      - write: {color: 9}
        do: finalize_and_see_no_change()
      - do: replay(recording)
      - call: clEnqueueReadImage(image = picture, ptr = got)
        expect: {got: "if(inside(i), 0x04030201, OLD[i])"}
      - call: clEnqueueWriteImage(image = picture, ptr = new)
      - do: replay(recording)
      - call: clEnqueueReadImage(image = picture, ptr = got)
        expect: {got: "if(inside(i), 0x04030201, NEW[i])"}

  - name: a copy between images
    rule: [clCommandCopyImageKHR, cl_khr_command_buffer]
    steps:
      - do: make_image()
      - call: >-
          clCommandCopyImageKHR(recording, src_image = made, dst_image = picture, src_origin = [1, 0, 0],
          dst_origin = ORIGIN, region = REGION)
      - do: finalize_and_see_no_change()
      - do: replay(recording)
      - call: clEnqueueReadImage(image = picture, ptr = got)
        expect: {got: "if(inside(i), OLD[i - (Z * ROWS + Y) * 7 - 1], OLD[i])"}
      - call: clEnqueueWriteImage(image = made, ptr = new)
      - do: replay(recording)
      - call: clEnqueueReadImage(image = picture, ptr = got)
        expect: {got: "if(inside(i), NEW[i - (Z * ROWS + Y) * 7 - 1], OLD[i])"}

  - name: a copy from a buffer
    rule: [clCommandCopyBufferToImageKHR, cl_khr_command_buffer]
    buffers:
      x: uint[32] = random()
    steps:
      - call: >-
          clCommandCopyBufferToImageKHR(recording, src_buffer = x, dst_image = picture, src_offset = 20,
          dst_origin = ORIGIN, region = REGION)
      - do: finalize_and_see_no_change()
      - for: turn in 0..2
        steps:
          - write: {x: random()}
            do: replay(recording)
          - call: clEnqueueReadImage(image = picture, ptr = got)
            expect: {got: "if(inside(i), x[5 + place_in_region(i)], OLD[i])"}

  - name: a copy to a buffer
    rule: [clCommandCopyImageToBufferKHR, cl_khr_command_buffer]
    buffers:
      y: uint[32] = random()
    steps:
      - call: >-
          clCommandCopyImageToBufferKHR(recording, src_image = picture, dst_buffer = y, src_origin = ORIGIN,
          region = REGION, dst_offset = 20)
      - call: clFinalizeCommandBufferKHR(recording)
        expect: {y: y}
      - do: replay(recording)
        expect: {y: "if(i >= 5 && i < 5 + 3 * HEIGHT * DEPTH, OLD[pixel_at(i - 5)], y[i])"}
      - call: clEnqueueWriteImage(image = picture, ptr = new)
      - do: replay(recording)
        expect: {y: "if(i >= 5 && i < 5 + 3 * HEIGHT * DEPTH, NEW[pixel_at(i - 5)], y[i])"}
