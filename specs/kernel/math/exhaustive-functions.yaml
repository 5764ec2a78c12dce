description: The most used functions are within their bounds for every one of the 2^32 floats, in 256 parts each.
import: exhaustive-parts.yaml
matrix:
  F, ULPS: [[sin, 4], [cos, 4], [exp, 3], [log, 3], [rsqrt, 2], [rint, 0]]
  PART: 0..256
let: {PARTS: 256}
steps:
  - for: turn in 0..TURNS
    steps:
      - do: launch(turn)
        expect:
          out: allowed(turn, i) within bound(ULPS) ulp
