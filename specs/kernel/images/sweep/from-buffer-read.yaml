description: >-
  A kernel reads a 2D image that was made from a buffer like any other, and never sees the room between its rows.
import: [lib/planes.yaml, lib/reading.yaml]
rule: [cl_khr_image2d_from_buffer, c:image-addressing-and-filtering]
where: HAS_ALL_MODES
steps:
  - do: make_plane()
  - do: read_all(plane, twin)
cases:
  - name: buffer
    let: {FROM: 0}
  - name: sub-buffer
    let: {FROM: START}
