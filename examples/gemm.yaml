# yaml-language-server: $schema=../schema/spec.json
description: Every tuning of a matrix product gives the same result from the same input.
import: products.yaml
source_file: gemm.cl
options: -D TILE=${TILE} -D ROWS=${ROWS} -D DEPTH=${DEPTH}
# The id holds only the label, as in `gemm[tall]`. So a row can be tuned again, and keep its known results.
matrix:
  TILE, ROWS, DEPTH:
    plain: [4, 1, 4]
    deep: [8, 1, 16]
    tall: [8, 4, 8]
    large: [16, 2, 8]
# Random data follows the case's id. With a seed all variants get one input, so one that fails alone points at its tuning.
seed: gemm
requires: device.max_work_group_size >= TILE * TILE / ROWS
# No tile divides these, so every variant meets the edges.
let: {M: 37, N: 29, K: 43, alpha: 1.5, beta: -0.25}
functions:
  tiles(length): (length + TILE - 1) / TILE
buffers:
  a: float[M][K] = random(-1, 1)
  b: float[K][N] = random(-1, 1)
  c: float[M][N] = random(-1, 1)
run: gemm(int(M), int(N), int(K), float(alpha), a, b, float(beta), c)
global: [tiles(N) * TILE, tiles(M) * TILE / ROWS]
local: [TILE, TILE / ROWS]
expect:
  c: >-
    alpha * product(a, b, i, j) + beta * c[i][j]
    within rounding_bound(K + 2, fabs(alpha) * magnitude(a, b, i, j) + fabs(beta * c[i][j])) abs
