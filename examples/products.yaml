# yaml-language-server: $schema=../schema/spec.json
# A library holds no case. A spec that imports it gets its keys as defaults.
library: true
functions:
  product(left, right, row, column): sum(left[row][p] * right[p][column] for p in 0..len(left[row]))
  magnitude(left, right, row, column): sum(fabs(left[row][p] * right[p][column]) for p in 0..len(left[row]))
  # However a kernel orders, fuses or splits so many operations, its error stays below this.
  rounding_bound(operations, size): operations * FLT_EPSILON * size
