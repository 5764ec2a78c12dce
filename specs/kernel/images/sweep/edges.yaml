description: >-
  With unnormalized coordinates and no filter, a read loses no precision: the edge of a pixel belongs to it, the float
  before belongs to its neighbour, and a coordinate may lie far outside.
import: [lib/shapes.yaml, lib/reading.yaml]
rule: c:image-addressing-and-filtering
matrix:
  T, C, SUFFIX, LANES: {uint32: [uint, uint, ui, 4]}
where: not IS_BUFFER && (NTH_MODE == 2 || NTH_MODE == 3)
let:
  EDGES: int4[96] = if(i % 2 == 0, INNER[i], random(-1, SIZE + 1))
functions:
  is_axis(nth): nth != LAYER && nth != 3
  # The float before zero is subnormal, and may be flushed.
  before(edge): if(edge == 0, -FLT_MIN, nextafter(float(edge), float(-inf)))
images:
  picture: uint4${DIMENSIONS} = 4 * NTH + lane + 1 with CL_MEM_READ_ONLY, CL_RGBA, CL_UNSIGNED_INT32, KIND
cases:
  - name: on the edge
    let:
      AT: float4[96] = if(is_axis(lane), EDGES[i], INNER[i])
    do: read(picture, picture, 2, false, MODES[0], CL_FILTER_NEAREST, AT)
  - name: just before the edge
    let:
      AT: float4[96] = if(is_axis(lane), before(EDGES[i]), INNER[i])
    do: read(picture, picture, 2, false, MODES[0], CL_FILTER_NEAREST, AT)
  - name: far outside
    let:
      AT: float4[96] = if(is_axis(lane) && lane == i % 3, (i % 2 * 2 - 1) * (1 << (7 + i / 4)), INNER[i])
    steps:
      - do: read(picture, picture, 1, false, MODES[0], CL_FILTER_NEAREST, AT)
      - do: read(picture, picture, 2, false, MODES[0], CL_FILTER_NEAREST, AT)
