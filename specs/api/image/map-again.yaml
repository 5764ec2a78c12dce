description: A later mapping of an image owes nothing to an earlier one, and several may be open together.
requires: opencl >= 1.2
rule: [clEnqueueMapImage, clEnqueueUnmapMemObject]
matrix:
  STORAGE: {own: CL_MEM_READ_WRITE, allocated: CL_MEM_ALLOC_HOST_PTR, lent: CL_MEM_USE_HOST_PTR}
images:
  picture: uchar4[7][11] = random() with CL_RGBA, CL_UNSIGNED_INT8, STORAGE
procedures:
  put(origin, region, value):
    - call: mapped = clEnqueueMapImage(queue, picture, CL_TRUE, CL_MAP_WRITE, origin, region)
    - write: {mapped: value}
      call: clEnqueueUnmapMemObject(queue, picture, mapped)

cases:
  - name: the same region with other flags
    let:
      kinds: "[CL_MAP_READ, CL_MAP_WRITE, CL_MAP_READ | CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION]"
    steps:
      - for: n in 0..16
        steps:
          - call: earlier = clEnqueueMapImage(queue, picture, CL_TRUE, kinds[n / 4], [3, 2, 0], [5, 4, 1])
          - call: clEnqueueUnmapMemObject(queue, picture, earlier)
          - write: {picture: random()}
            call: later = clEnqueueMapImage(queue, picture, CL_TRUE, kinds[n % 4], [3, 2, 0], [5, 4, 1])
          - when: kinds[n % 4] != CL_MAP_WRITE_INVALIDATE_REGION
            expect: {later: "picture[i + 2][j + 3]"}
          - when: kinds[n % 4] != CL_MAP_READ
            write: {later: n}
          - call: clEnqueueUnmapMemObject(queue, picture, later)
            expect:
              picture: if(kinds[n % 4] != CL_MAP_READ && i >= 2 && i < 6 && j >= 3 && j < 8, n, picture[i][j])

  - name: a larger region and then a smaller one from the same origin
    steps:
      - do: put([1, 1, 0], [2, 2, 1], 1)
      - do: put([1, 1, 0], [10, 6, 1], 2)
      - call: clEnqueueFillImage(queue, picture, uint4(3), [1, 4, 0], [10, 3, 1])
      - do: put([1, 1, 0], [1, 2, 1], 4)
        expect:
          picture: if(i < 1 || j < 1, picture[i][j], if(i >= 4, 3, if(i < 3 && j == 1, 4, 2)))

  - name: two at once from the same origin
    rule: accessing-mapped-regions
    matrix:
      HEIGHT: [2, 5]
    steps:
      - call: one = clEnqueueMapImage(queue, picture, CL_TRUE, CL_MAP_READ, [3, 2, 0], [5, 2, 1])
      - call: other = clEnqueueMapImage(queue, picture, CL_TRUE, CL_MAP_READ, [3, 2, 0], [5, HEIGHT, 1])
        expect: {one: "picture[i + 2][j + 3]", other: "picture[i + 2][j + 3]"}
      - call: clEnqueueUnmapMemObject(queue, picture, one)
      - call: clEnqueueUnmapMemObject(queue, picture, other)
        expect: {picture: picture}

  - name: overlapping regions for reading
    rule: accessing-mapped-regions
    steps:
      - call: one = clEnqueueMapImage(queue, picture, CL_TRUE, CL_MAP_READ, [0, 0, 0], [6, 4, 1])
      - call: other = clEnqueueMapImage(queue, picture, CL_TRUE, CL_MAP_READ, [3, 2, 0], [6, 4, 1])
      - call: clEnqueueUnmapMemObject(queue, picture, one)
      - call: clFinish()
        expect: {other: "picture[i + 2][j + 3]"}

  - name: neighbouring regions for writing
    matrix:
      # The rows of regions side by side lie between each other.
      X, Y: {beside: [4, 0], below: [0, 3]}
    steps:
      - call: one = clEnqueueMapImage(queue, picture, CL_TRUE, CL_MAP_WRITE, [0, 0, 0], [4, 3, 1])
      - write: {one: 1}
        call: other = clEnqueueMapImage(queue, picture, CL_TRUE, CL_MAP_WRITE, [X, Y, 0], [4, 3, 1])
      - write: {other: 2}
        call: clEnqueueUnmapMemObject(queue, picture, other)
      - call: clEnqueueUnmapMemObject(queue, picture, one)
        expect:
          picture: if(i < 3 && j < 4, 1, if(i >= Y && i < Y + 3 && j >= X && j < X + 4, 2, picture[i][j]))

  - name: unmapped twice
    steps:
      - do: put([1, 1, 0], [2, 2, 1], 1)
      - call: clFinish()
      - call: clEnqueueUnmapMemObject(queue, picture, mapped)
        error: CL_INVALID_VALUE

  - name: after refusals
    steps:
      - call: clEnqueueMapImage(queue, picture, num_events_in_wait_list = 1, event_wait_list = NULL)
        error: CL_INVALID_EVENT_WAIT_LIST
      - do: put([0, 0, 0], [11, 7, 1], 1)
        expect: {picture: 1}
