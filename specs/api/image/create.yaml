description: >-
  A new image of any type takes its pixels from host memory, at the row and slice pitches that its description gives.
rule: ["${CREATE}", image-descriptor]
matrix:
  CREATE, SINCE: {plain: [clCreateImage, 1.2], properties: [clCreateImageWithProperties, 3.0]}
  STORAGE: {copied: CL_MEM_COPY_HOST_PTR, used: CL_MEM_USE_HOST_PTR}
requires: [opencl >= SINCE, device.image_support]
let:
  format: cl_image_format(CL_RGBA, CL_UNSIGNED_INT8)
  flags: CL_MEM_READ_ONLY | STORAGE

cases:
  - name: 1D
    host:
      pixels: uchar4[5] = random()
    call: >-
      made = ${CREATE}(flags = flags, image_format = format, host_ptr = pixels,
      image_desc = cl_image_desc(CL_MEM_OBJECT_IMAGE1D, 5))
    expect: {made: pixels}
    check:
      - made.flags == flags
      - made.host_ptr == if(STORAGE == CL_MEM_USE_HOST_PTR, address(pixels[0]), NULL)

  - name: a copy is made at once
    rule: CL_MEM_COPY_HOST_PTR
    where: STORAGE == CL_MEM_COPY_HOST_PTR
    matrix:
      PLACE: [0, CL_MEM_ALLOC_HOST_PTR]
    host:
      pixels: uchar4[3][5] = 5 * i + j
    steps:
      - call: >-
          made = ${CREATE}(flags = flags | PLACE, image_format = format, host_ptr = pixels,
          image_desc = cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 5, 3))
      - write: {pixels: 99}
        expect: {made: 5 * i + j}

  - name: 1D array
    matrix:
      ROW_PITCH, SLICE_PITCH, COLUMNS:
        packed: [0, 0, 5]
        row pitch: [4 * 8, 0, 8]
        both pitches: [4 * 8, 4 * 16, 16]
    host:
      pixels: uchar4[3][COLUMNS] = random()
    call: >-
      made = ${CREATE}(flags = flags, image_format = format, host_ptr = pixels,
      image_desc = cl_image_desc(CL_MEM_OBJECT_IMAGE1D_ARRAY, 5, image_array_size = 3, image_row_pitch = ROW_PITCH,
      image_slice_pitch = SLICE_PITCH))
    expect: {made: "pixels[i][j]"}

  - name: 2D
    matrix:
      ROW_PITCH, COLUMNS: {packed: [0, 5], row pitch: [4 * 7, 7]}
    host:
      pixels: uchar4[3][COLUMNS] = random()
    call: >-
      made = ${CREATE}(flags = flags, image_format = format, host_ptr = pixels,
      image_desc = cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 5, 3, image_row_pitch = ROW_PITCH))
    expect: {made: "pixels[i][j]"}

  - name: 2D array
    matrix: &pitches
      ROW_PITCH, SLICE_PITCH, COLUMNS, ROWS:
        packed: [0, 0, 5, 3]
        row pitch: [4 * 7, 0, 7, 3]
        both pitches: [4 * 7, 4 * 7 * 6, 7, 6]
    host: &slices
      pixels: uchar4[4][ROWS][COLUMNS] = random()
    call: >-
      made = ${CREATE}(flags = flags, image_format = format, host_ptr = pixels,
      image_desc = cl_image_desc(CL_MEM_OBJECT_IMAGE2D_ARRAY, 5, 3, image_array_size = 4, image_row_pitch = ROW_PITCH,
      image_slice_pitch = SLICE_PITCH))
    expect: {made: "pixels[i][j][k]"}

  - name: 3D
    requires: device.image3d_max_depth > 0
    matrix: *pitches
    host: *slices
    call: >-
      made = ${CREATE}(flags = flags, image_format = format, host_ptr = pixels,
      image_desc = cl_image_desc(CL_MEM_OBJECT_IMAGE3D, 5, 3, 4, image_row_pitch = ROW_PITCH,
      image_slice_pitch = SLICE_PITCH))
    expect: {made: "pixels[i][j][k]"}
