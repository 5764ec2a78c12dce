description: The host's pitches and alignment in a read or a write may be quite unlike the image's.
requires: opencl >= 1.2
matrix:
  # In bytes. STEP is the distance between rows, or the layers of a 1D array, and LEAP that between slices.
  TYPE, SHAPE, REGION, ROW_PITCH, SLICE_PITCH, STEP, LEAP:
    whole-padded: [CL_MEM_OBJECT_IMAGE2D, "[3][5]", [5, 3, 1], 32, 0, 32, 96]
    image-pitch: [CL_MEM_OBJECT_IMAGE2D, "[3][5]", [3, 3, 1], 20, 0, 20, 60]
    long-rows: [CL_MEM_OBJECT_IMAGE2D, "[3][5]", [5, 3, 1], 66000, 0, 66000, 198000]
    one-row: [CL_MEM_OBJECT_IMAGE2D, "[3][5]", [5, 1, 1], 1 << 24, 0, 1 << 24, 1 << 24]
    line: [CL_MEM_OBJECT_IMAGE1D, "[5]", [5, 1, 1], 4096, 0, 4096, 4096]
    layers-by-slice: [CL_MEM_OBJECT_IMAGE1D_ARRAY, "[3][5]", [5, 3, 1], 20, 80, 80, 240]
    layers-by-slice-alone: [CL_MEM_OBJECT_IMAGE1D_ARRAY, "[3][5]", [5, 3, 1], 0, 80, 80, 240]
    layers-by-row: [CL_MEM_OBJECT_IMAGE1D_ARRAY, "[3][5]", [5, 3, 1], 32, 0, 32, 96]
    whole-volume: [CL_MEM_OBJECT_IMAGE3D, "[2][3][5]", [5, 3, 2], 20, 80, 20, 80]
    long-slices: [CL_MEM_OBJECT_IMAGE3D, "[2][3][5]", [5, 3, 2], 20, 66000, 20, 66000]
    long-layers: [CL_MEM_OBJECT_IMAGE2D_ARRAY, "[2][3][5]", [4, 2, 2], 4000, 68000, 4000, 68000]
    one-slice: [CL_MEM_OBJECT_IMAGE3D, "[2][3][5]", [5, 3, 1], 24, 24 << 16, 24, 24 << 16]
let:
  # The host memory ends with the last pixel.
  room: ((REGION[2] - 1) * LEAP + (REGION[1] - 1) * STEP) / 4 + REGION[0]
  count: if(TYPE == CL_MEM_OBJECT_IMAGE1D, 5, if(contains("${SHAPE}", "[2]"), 30, 15))
  shape: "[5, min(count / 5, 3), (count + 14) / 15]"
images:
  picture: uchar4${SHAPE} with CL_RGBA, CL_UNSIGNED_INT8, TYPE
host:
  old: uchar4[count] = random()
  # Its first pixel is left out, so that the rest is aligned to no more than a pixel.
  memory: uchar4[1 + room] = random()
  got: uchar4[count] = 0
functions:
  covered(x, y, z): x < REGION[0] && y < REGION[1] && z < REGION[2]
  after_read(at, before): >-
    if(at >= 0 && covered(at % LEAP % STEP / 4, at % LEAP / STEP, at / LEAP),
    old[at % LEAP % STEP / 4 + at % LEAP / STEP * 5 + at / LEAP * 15], before)
setup:
  - call: clEnqueueWriteImage(queue, picture, region = shape, ptr = old)

cases:
  - name: read
    rule: clEnqueueReadImage
    call: clEnqueueReadImage(queue, picture, CL_TRUE, [0, 0, 0], REGION, ROW_PITCH, SLICE_PITCH, address(memory[1]))
    expect:
      memory: after_read(4 * (i - 1), memory[i])

  - name: write
    rule: clEnqueueWriteImage
    steps:
      - call: >-
          clEnqueueWriteImage(queue, picture, CL_TRUE, [0, 0, 0], REGION, ROW_PITCH, SLICE_PITCH, address(memory[1]))
      - call: clEnqueueReadImage(queue, picture, region = shape, ptr = got)
        expect:
          got: >-
            if(covered(i % 5, i / 5 % 3, i / 15), memory[1 + i % 5 + (i / 5 % 3 * STEP + i / 15 * LEAP) / 4], old[i])
