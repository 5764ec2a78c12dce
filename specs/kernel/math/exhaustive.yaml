description: sqrt is within its bound for every one of the 2^32 floats, in 1024 parts.
import: exhaustive-parts.yaml
matrix:
  PART: 0..1024
let: {PARTS: 1024, F: '"sqrt"'}
steps:
  - for: turn in 0..TURNS
    steps:
      - do: launch(turn)
        expect:
          out: allowed(turn, i) within bound(3) ulp
