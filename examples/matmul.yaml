# yaml-language-server: $schema=../schema/spec.json
description: A tiled matrix product from a kernel file, for two tile sizes.
source_file: matmul.cl
options: -D TILE=${TILE}
matrix:
  TILE: [4, 16]
requires: device.max_work_group_size >= TILE * TILE
let: {M: 64, N: 48, K: 32}
run: matmul(a, b, c, int(K))
global: [N, M]
local: [TILE, TILE]
cases:
  - name: small whole numbers are exact
    buffers:
      a: float[M][K] = (i + 2 * j) % 7
      b: float[K][N] = (3 * i + j) % 5
      c: float[M][N]
    expect:
      c: sum(a[i][p] * b[p][j] for p in 0..K)
  - name: random numbers are within the bound for a sum
    buffers:
      a: float[M][K] = random(-1, 1)
      b: float[K][N] = random(-1, 1)
      c: float[M][N]
    expect:
      c: >-
        sum(a[i][p] * b[p][j] for p in 0..K)
        within (K * FLT_EPSILON * sum(fabs(a[i][p] * b[p][j]) for p in 0..K)) abs
