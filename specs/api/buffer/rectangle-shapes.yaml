description: >-
  A rectangular transfer is exact for shapes that invite a short cut or strain a counter, and the pitches of one side
  have nothing to do with the size of the other.
requires: opencl >= 1.1
matrix:
  # The region, and then for each side its origin and its row and slice pitch. Host memory ends with the last byte
  # used. So does a TIGHT buffer; the others have room for a whole last slice, since some drivers refuse anything less.
  REGION, ONE, OTHER, TIGHT:
    both-packed: [[8, 3, 2], [0, 0, 0, 8, 24], [0, 0, 0, 8, 24], true]
    packed-with-origins: [[8, 3, 2], [0, 1, 2, 8, 24], [5, 0, 1, 8, 24], true]
    packed-rows: [[8, 3, 2], [0, 0, 0, 8, 40], [0, 0, 0, 8, 40], false]
    one-side-packed: [[8, 3, 2], [0, 0, 0, 8, 24], [0, 0, 0, 8, 48], false]
    equal-pitches: [[8, 3, 2], [0, 0, 0, 12, 48], [0, 0, 0, 12, 48], false]
    equal-slices: [[8, 3, 2], [0, 0, 0, 12, 48], [0, 0, 0, 16, 48], false]
    one-slice-of-many: [[7, 3, 1], [1, 1, 3, 9, 45], [2, 0, 2, 11, 55], false]
    one-row-of-many: [[7, 1, 1], [1, 2, 3, 9, 45], [2, 3, 1, 11, 55], false]
    one-row-per-slice: [[7, 1, 4], [1, 2, 0, 9, 45], [0, 0, 1, 7, 14], false]
    a-column: [[1, 9, 2], [4, 0, 0, 5, 50], [0, 0, 0, 1, 9], false]
    origin-past-the-pitch: [[4, 2, 2], [21, 7, 0, 6, 18], [0, 9, 1, 4, 8], true]
    words-and-an-odd-row-pitch: [[128, 3, 2], [0, 0, 0, 128, 384], [0, 0, 0, 131, 524], false]
    words-and-odd-origins: [[128, 3, 2], [1, 0, 0, 144, 576], [3, 0, 0, 160, 640], false]
    words-and-a-tail: [[131, 3, 2], [0, 0, 0, 144, 576], [16, 0, 0, 160, 640], false]
    row-pitch-past-the-other-side: [[4, 3, 1], [0, 0, 0, 4, 12], [0, 0, 0, 5000, 15000], false]
    slice-pitch-past-the-other-side: [[4, 3, 2], [0, 0, 0, 4, 12], [0, 0, 0, 4, 5000], false]
    origin-past-the-other-side: [[4, 3, 1], [0, 0, 0, 4, 12], [300, 300, 300, 4, 12], true]
    pitches-past-both-sides: [[16, 1, 1], [0, 0, 0, 4096, 8192], [0, 0, 0, 1 << 20, 1 << 21], true]
    wide: [[66000, 2, 1], [1, 0, 0, 66001, 132002], [0, 0, 0, 66003, 132006], false]
    tall: [[2, 66000, 1], [1, 0, 0, 3, 198000], [0, 0, 0, 2, 132000], true]
    deep: [[2, 1, 66000], [1, 0, 0, 3, 3], [0, 0, 0, 2, 4], false]
    hundreds-each-way: [[3, 260, 260], [0, 0, 0, 3, 780], [0, 1, 0, 4, 1044], false]
    far-origins: [[3, 2, 2], [66000, 66000, 0, 3, 6], [0, 0, 66000, 3, 6], true]
    long-pitches: [[3, 2, 2], [0, 0, 0, 66000, 198000], [0, 0, 0, 3, 66000], false]
    short-last-row: [[8, 3, 2], [0, 0, 0, 12, 48], [0, 0, 0, 12, 48], true]
    short-last-slice: [[8, 3, 2], [0, 0, 0, 8, 40], [0, 0, 0, 8, 40], true]
  FROM, TO: {there: [ONE, OTHER], back: [OTHER, ONE]}
functions:
  origin(side): "[side[0], side[1], side[2]]"
  place(side, x, y, z): side[0] + x + (side[1] + y) * side[3] + (side[2] + z) * side[4]
  extent(side): place(side, REGION[0], REGION[1] - 1, REGION[2] - 1)
  buffer_size(side): if(TIGHT, extent(side), place(side, 0, 0, REGION[2]))
  # For a byte that lies so far behind the target's origin.
  x(n): n % TO[4] % TO[3]
  y(n): n % TO[4] / TO[3]
  z(n): n / TO[4]
  moved(n): if(n >= 0 && x(n) < REGION[0] && y(n) < REGION[1], origin_data[place(FROM, x(n), y(n), z(n))], 0)
expect:
  target: moved(i - place(TO, 0, 0, 0))

cases:
  - name: read
    rule: clEnqueueReadBufferRect
    buffers: &origin
      origin_data: uchar[buffer_size(FROM)] = random(1, 255)
    host:
      target: uchar[extent(TO)] = 0
    call: >-
      clEnqueueReadBufferRect(queue, origin_data, CL_TRUE, origin(FROM), origin(TO), REGION,
      FROM[3], FROM[4], TO[3], TO[4], target)

  - name: write
    rule: clEnqueueWriteBufferRect
    host:
      origin_data: uchar[extent(FROM)] = random(1, 255)
    buffers: &target
      target: uchar[buffer_size(TO)] = 0
    call: >-
      clEnqueueWriteBufferRect(queue, target, CL_TRUE, origin(TO), origin(FROM), REGION,
      TO[3], TO[4], FROM[3], FROM[4], origin_data)

  - name: copy
    rule: clEnqueueCopyBufferRect
    buffers:
      <<: [*origin, *target]
    call: >-
      clEnqueueCopyBufferRect(queue, origin_data, target, origin(FROM), origin(TO), REGION,
      FROM[3], FROM[4], TO[3], TO[4])
