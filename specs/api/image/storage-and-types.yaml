description: >-
  Every command on a part of an image works alike for each type, wherever the pixels are stored. Its effect shows in
  the host memory or the buffer that the image was made from.
requires:
  - opencl >= 1.2
  - device.image_support
  - TYPE != CL_MEM_OBJECT_IMAGE3D || device.image3d_max_depth > 0
  - not on_buffer || TYPE != CL_MEM_OBJECT_IMAGE2D || has("cl_khr_image2d_from_buffer")
matrix:
  # N numbers the pixels of a mapping of the region.
  TYPE, HEIGHT, DEPTH, N:
    1D: [CL_MEM_OBJECT_IMAGE1D, 1, 1, i]
    1D-buffer: [CL_MEM_OBJECT_IMAGE1D_BUFFER, 1, 1, i]
    1D-array: [CL_MEM_OBJECT_IMAGE1D_ARRAY, 6, 1, 5 * i + j]
    2D: [CL_MEM_OBJECT_IMAGE2D, 6, 1, 5 * i + j]
    2D-array: [CL_MEM_OBJECT_IMAGE2D_ARRAY, 6, 4, 15 * i + 5 * j + k]
    3D: [CL_MEM_OBJECT_IMAGE3D, 6, 4, 15 * i + 5 * j + k]
  FLAGS, LAYOUT:
    allocated: [CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR, '"packed"']
    lent: [CL_MEM_USE_HOST_PTR, '"packed"']
    copied-pitched: [CL_MEM_COPY_HOST_PTR, '"pitched"']
    lent-pitched: [CL_MEM_USE_HOST_PTR, '"pitched"']
    buffer: [CL_MEM_COPY_HOST_PTR, '"buffer"']
    sub-buffer: [CL_MEM_COPY_HOST_PTR, '"sub-buffer"']
where: >-
  if(TYPE == CL_MEM_OBJECT_IMAGE1D_BUFFER, on_buffer,
  TYPE == CL_MEM_OBJECT_IMAGE2D || not on_buffer && (HEIGHT > 1 || LAYOUT == "packed"))
let:
  on_buffer: contains(LAYOUT, "buffer")
  format: cl_image_format(CL_RGBA, CL_UNSIGNED_INT8)
  plane_on_buffer: on_buffer && HEIGHT > 1
  # The layout of the storage, in pixels.
  columns: if(plane_on_buffer, 16 * device.image_pitch_alignment, if(LAYOUT == "pitched", 12, 9))
  rows: if(LAYOUT == "pitched" && DEPTH > 1, 7, HEIGHT)
  start: >-
    if(LAYOUT != "sub-buffer", 0,
    max(device.mem_base_addr_align / 32, if(plane_on_buffer, device.image_base_address_alignment, 1)))
  total: start + columns * rows * DEPTH
  row_pitch: if(LAYOUT == "pitched" || plane_on_buffer, 4 * columns, 0)
  slice_pitch: if(LAYOUT == "pitched" && DEPTH > 1, 4 * columns * rows, 0)
  layers: if(DEPTH > 1, DEPTH, HEIGHT)
  origin: "[3, if(HEIGHT > 1, 2, 0), if(DEPTH > 1, 1, 0)]"
  region: "[5, min(HEIGHT, 3), min(DEPTH, 2)]"
  pixels: region[0] * region[1] * region[2]
host:
  old: uchar4[total] = random()
  storage: uchar4[total] = old
  fresh: uchar4[pixels] = random()
  got: uchar4[pixels] = 0
  whole: uchar4[9 * HEIGHT * DEPTH] = 0
functions:
  stored(x, y, z): start + x + columns * (y + rows * z)
  # The old value of the region's pixel n.
  part(n): old[stored(origin[0] + n % 5, origin[1] + n / 5 % region[1], origin[2] + n / 5 / region[1])]
  inside(at, axis): at >= origin[axis] && at < origin[axis] + region[axis]
  pixel(x, y, z, given): >-
    if(inside(x, 0) && inside(y, 1) && inside(z, 2),
    given[x - origin[0] + 5 * (y - origin[1] + region[1] * (z - origin[2]))], old[stored(x, y, z)])
  # What element n of the storage must hold. Padding between rows is the driver's to use.
  kept(n, given): >-
    if(n < start, old[n], if((n - start) % columns >= 9 || (n - start) / columns % rows >= HEIGHT, _,
    pixel((n - start) % columns, (n - start) / columns % rows, (n - start) / columns / rows, given)))
setup:
  - when: not on_buffer
    call: >-
      picture = clCreateImage(context, FLAGS, format,
      cl_image_desc(TYPE, 9, HEIGHT, DEPTH, layers, row_pitch, slice_pitch), storage)
  - when: on_buffer
    steps:
      - call: parent = clCreateBuffer(context, FLAGS, host_ptr = storage)
        let: {window: parent}
      - when: start > 0
        call: window = clCreateSubBuffer(parent, buffer_create_info = cl_buffer_region(4 * start, 4 * (total - start)))
      - call: >-
          picture = clCreateImage(context, 0, format,
          cl_image_desc(TYPE, 9, HEIGHT, image_row_pitch = row_pitch, buffer = window))
procedures:
  holds(given):
    - call: clEnqueueReadImage(queue, picture, region = [9, HEIGHT, DEPTH], ptr = whole)
      expect:
        whole: pixel(i % 9, i / 9 % HEIGHT, i / 9 / HEIGHT, given)
    - when: on_buffer
      expect: {parent: "kept(i, given)"}
    - when: FLAGS == CL_MEM_USE_HOST_PTR
      call: clEnqueueMapImage(queue, picture, map_flags = CL_MAP_READ)
      expect: {storage: "kept(i, given)"}
  # An image with room for just the region.
  make_other(data):
    - call: >-
        other = clCreateImage(context, CL_MEM_COPY_HOST_PTR, format, cl_image_desc(
        if(HEIGHT > 1, TYPE, CL_MEM_OBJECT_IMAGE1D), 5, region[1], region[2], region[if(DEPTH > 1, 2, 1)]), data)

cases:
  - name: read
    rule: clEnqueueReadImage
    call: clEnqueueReadImage(queue, picture, CL_TRUE, origin, region, ptr = got)
    expect: {got: part(i)}

  - name: write
    rule: clEnqueueWriteImage
    steps:
      - call: clEnqueueWriteImage(queue, picture, CL_FALSE, origin, region, ptr = fresh)
      - do: holds(fresh)

  - name: fill
    rule: clEnqueueFillImage
    host: {fresh: "uchar4[pixels] = 1 + lane"}
    steps:
      - call: clEnqueueFillImage(queue, picture, uint4(1, 2, 3, 4), origin, region)
      - do: holds(fresh)

  - name: copy to a buffer
    rule: clEnqueueCopyImageToBuffer
    buffers: {line: "uchar4[pixels + 2] = 0"}
    call: clEnqueueCopyImageToBuffer(queue, picture, line, origin, region, 4)
    expect:
      line: if(i >= 1 && i <= pixels, part(i - 1), 0)

  - name: copy from a buffer
    rule: clEnqueueCopyBufferToImage
    buffers: {line: "uchar4[pixels + 1] = fresh[max(i - 1, 0)]"}
    steps:
      - call: clEnqueueCopyBufferToImage(queue, line, picture, 4, origin, region)
      - do: holds(fresh)

  - name: copy to an image
    rule: clEnqueueCopyImage
    steps:
      - do: make_other(fresh)
      - call: clEnqueueCopyImage(queue, picture, other, origin, [0, 0, 0], region)
      - call: clEnqueueReadImage(queue, other, region = region, ptr = got)
        expect: {got: part(i)}

  - name: copy from an image
    rule: clEnqueueCopyImage
    steps:
      - do: make_other(fresh)
      - call: clEnqueueCopyImage(queue, other, picture, [0, 0, 0], origin, region)
      - do: holds(fresh)

  - name: map
    rule: [clEnqueueMapImage, clEnqueueUnmapMemObject]
    matrix:
      MAP: {write: CL_MAP_WRITE, replace: CL_MAP_WRITE_INVALIDATE_REGION}
    steps:
      - call: mapped = clEnqueueMapImage(queue, picture, CL_TRUE, MAP, origin, region)
      - when: MAP == CL_MAP_WRITE
        expect: {mapped: part(N)}
      - write: {mapped: "fresh[N]"}
        call: clEnqueueUnmapMemObject(queue, picture, mapped)
      - do: holds(fresh)

  - name: migrate after a write
    rule: clEnqueueMigrateMemObjects
    steps:
      - call: clEnqueueWriteImage(queue, picture, CL_FALSE, origin, region, ptr = fresh)
      - call: clEnqueueMigrateMemObjects(mem_objects = picture, flags = CL_MIGRATE_MEM_OBJECT_HOST)
      - call: clEnqueueMigrateMemObjects(mem_objects = picture)
      - do: holds(fresh)
