description: >-
  A mapping of an image honours its flags and reports its pitches; with CL_MEM_USE_HOST_PTR it is the host's own memory.
rule: clEnqueueMapImage
requires: opencl >= 1.2
let:
  origin: "[3, 2, 0]"
  region: "[5, 4, 1]"
images:
  picture: uchar4[7][11] = random() with CL_RGBA, CL_UNSIGNED_INT8

cases:
  - name: for reading
    matrix: &kinds
      STORAGE: [CL_MEM_READ_WRITE, CL_MEM_ALLOC_HOST_PTR, CL_MEM_USE_HOST_PTR]
    images: &stored
      picture: uchar4[7][11] = random() with CL_RGBA, CL_UNSIGNED_INT8, STORAGE
    steps:
      - call: mapped = clEnqueueMapImage(queue, picture, CL_FALSE, CL_MAP_READ, origin, region, event = &done)
      - call: clWaitForEvents(event_list = done)
        expect: {mapped: "picture[i + 2][j + 3]"}
      - call: clEnqueueUnmapMemObject(queue, picture, mapped)
        expect: {picture: picture}

  - name: for writing
    matrix:
      <<: *kinds
      MAP: [CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION]
    images: *stored
    steps:
      - call: mapped = clEnqueueMapImage(queue, picture, CL_TRUE, MAP, origin, region)
      - write: {mapped: "uchar4(i + 2, j + 3, 0, 9)"}
        call: clEnqueueUnmapMemObject(queue, picture, mapped)
        expect:
          picture: if(i >= 2 && i < 6 && j >= 3 && j < 8, uchar4(i, j, 0, 9), picture[i][j])

  - name: the host's memory, brought up to date
    requires: device.image3d_max_depth > 0
    host:
      storage: uchar4[4][6][7] = 0
    steps:
      - call: >-
          lent = clCreateImage(context, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR,
          cl_image_format(CL_RGBA, CL_UNSIGNED_INT8),
          cl_image_desc(CL_MEM_OBJECT_IMAGE3D, 5, 4, 4, image_row_pitch = 4 * 7, image_slice_pitch = 4 * 7 * 6),
          storage)
      - write: {lent: "uchar4(i, j, k, 9)"}
        call: >-
          mapped = clEnqueueMapImage(queue, lent, CL_TRUE, CL_MAP_READ, [3, 2, 1], [2, 2, 3], &row_pitch, &slice_pitch)
        expect:
          storage[1..4][2..4][3..5]: uchar4(i, j, k, 9)
        check:
          - address(mapped[0][0][0]) == address(storage[1][2][3])
          - row_pitch == 4 * 7
          - slice_pitch == 4 * 7 * 6

  - name: a plane has no slice pitch
    call: clEnqueueMapImage(queue, picture, image_slice_pitch = &slice_pitch)
    check: slice_pitch == 0

  - name: a plane needs no place for a slice pitch
    call: mapped = clEnqueueMapImage(queue, picture, image_slice_pitch = NULL)
    expect: {mapped: picture}

  - name: mappings are counted
    rule: clEnqueueUnmapMemObject
    steps:
      - call: mapped = clEnqueueMapImage(queue, picture)
        check: picture.map_count == 1
      - call: clEnqueueUnmapMemObject(queue, picture, mapped)
      - call: clFinish()
        check: picture.map_count == 0

  - name: no place for the row pitch
    call: mapped = clEnqueueMapImage(queue, picture, image_row_pitch = NULL)
    error: CL_INVALID_VALUE
    check: mapped == NULL

  - name: no place for the slice pitch
    matrix:
      TYPE, SHAPE:
        - [CL_MEM_OBJECT_IMAGE1D_ARRAY, "[2][2]"]
        - [CL_MEM_OBJECT_IMAGE2D_ARRAY, "[2][2][2]"]
        - [CL_MEM_OBJECT_IMAGE3D, "[2][2][2]"]
    images:
      picture: uchar4${SHAPE} with CL_RGBA, CL_UNSIGNED_INT8, TYPE
    call: clEnqueueMapImage(queue, picture, image_slice_pitch = NULL)
    error: CL_INVALID_VALUE

  - name: wrong flags
    rule: [clEnqueueMapImage, memory-map-flags-table]
    matrix:
      MAP: [1 << 20, CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION]
    call: clEnqueueMapImage(queue, picture, map_flags = MAP)
    error: CL_INVALID_VALUE

  - name: overlapping regions for writing
    rule: [clEnqueueMapImage, accessing-mapped-regions]
    steps:
      - call: clEnqueueMapImage(queue, picture, map_flags = CL_MAP_WRITE, region = region)
      - call: clEnqueueMapImage(queue, picture, map_flags = CL_MAP_WRITE, origin = origin, region = region)
        error: CL_INVALID_OPERATION
