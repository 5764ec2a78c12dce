description: Kernels and the host store depths in a depth image or array, and leave its other pixels.
import: [lib/shapes.yaml, lib/writing.yaml, lib/moving.yaml, lib/depth.yaml]
rule: cl_khr_depth_images
buffers:
  colours: float4[195] = random(0.01, 1.0)
procedures:
  expect_depths(wanted):
    - when: IS_REAL
      expect: {picture: "wanted[NTH]"}
    - when: not IS_REAL
      expect: {picture: "wanted[NTH] within STEP abs"}
let:
  SCALE: if(IS_REAL, 1, T.max)
cases:
  - name: write
    let:
      WANTED: double[195] = if(is_kept(i), OLD[i], SCALE * colours[i].x)
    steps:
      - run: write_float(picture, colours)
        global: COUNT
      - do: expect_depths(WANTED)
  - name: fill
    let:
      WANTED: double[195] = if(is_in_box(i), SCALE * colours[0].x, OLD[i])
    steps:
      - call: clEnqueueFillImage(queue, picture, colours[0].x, ORIGIN, REGION)
      - do: expect_depths(WANTED)
  - name: transfer
    do: move_box()
