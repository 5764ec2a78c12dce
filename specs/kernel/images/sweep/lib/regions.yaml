library: true
description: A box inside an image of the sweep.
let:
  ORIGIN: "[3, min(HEIGHT - 1, 2), min(DEPTH - 1, 1)]"
  REGION: "[7, min(HEIGHT, 2), min(DEPTH, 2)]"
  FIRST: ORIGIN[0] + 13 * ORIGIN[1] + 65 * ORIGIN[2]
  AREA: REGION[0] * REGION[1] * REGION[2]
functions:
  is_along(at, axis): at >= ORIGIN[axis] && at < ORIGIN[axis] + REGION[axis]
  is_in_box(nth): is_along(nth % 13, 0) && is_along(nth / 13 % 5, 1) && is_along(nth / 65, 2)
  # The number of the box's nth pixel in the image, and the reverse.
  in_image(nth): FIRST + nth % 7 + 13 * (nth / 7 % REGION[1]) + 65 * (nth / 7 / REGION[1])
  in_box(nth): (nth - FIRST) % 13 + 7 * ((nth - FIRST) / 13 % 5 + REGION[1] * ((nth - FIRST) / 65))
