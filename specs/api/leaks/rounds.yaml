library: true
description: >-
  Runs the procedure `turn` in four rounds. The first warms up pools and caches. A leak grows in each of the others,
  while an allocator's noise does not, so only the least growth counts. Memory on a separate device does not show.
let:
  # What a turn would lose, of which half is allowed.
  SIZE: min(1 << 20, device.max_mem_alloc_size / 4)
  TURNS: 32
  ALLOWED: max(TURNS * SIZE / 2, 4 << 20)
procedures:
  round():
    - let: {before: process.memory}
    - for: nth in 0..TURNS
      steps:
        - do: turn()
    - call: clFinish()
      let: {growth: process.memory - before}
steps:
  - do: round()
  - let: {least_growth: 1 << 60}
  - for: again in 0..3
    carry: [least_growth, before, growth]
    steps:
      # One round without growth settles it.
      - when: least_growth >= ALLOWED
        do: round()
        let: {least_growth: "min(least_growth, growth)"}
  - check: least_growth < ALLOWED
